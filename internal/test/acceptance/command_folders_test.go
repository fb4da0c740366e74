//go:build slow

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// Each of these values would be another in a scratch folder, and so would replace the objects that it is in.
func TestTheScratchFolderPlansAsTheUsersDoes(t *testing.T) {
	t.Parallel()
	far := open(t, t.TempDir())
	w, link := open(t, t.TempDir()), filepath.Join(t.TempDir(), "link")
	w.ok(os.Symlink(w.WorkingDir(), link))
	w.write("paths/a.tftpl", `${abspath("../beside")}`)
	w.write("paths.tf.json", `{"locals": {"in_json": "${abspath(path.root)}"}}`)
	write := func(repeat, name string) {
		const paths = `[abspath(path.root), abspath("/"), path.cwd, local.in_json, templatefile("${path.module}/paths/${local.a}.tftpl", {})]`
		w.write("main.tf", block("locals", `a = "a"`)+block(`module "far"`, fmt.Sprintf("source = %q", far.WorkingDir()))+
			res("a", repeat+"; triggers_replace = { name = "+name+", paths = "+paths+" }"))
		far.write("main.tf", res("a", repeat+"; triggers_replace = { name = "+name+", path = path.module }; lifecycle { prevent_destroy = true }"))
	}
	sh, enter := newShell(w), "cd "+link+" && export TF_DATA_DIR="+t.TempDir()+" && "
	write("count = 2", `["x", "y"][count.index]`)
	sh.run(enter+"terraform init && terraform apply -auto-approve", 0)
	write(`for_each = toset(["x", "y"])`, "each.key")
	says(t, sh.run(enter+"stablekeys moves", 0), "with 4 moves")
	says(t, sh.run(enter+"terraform plan -no-color", 0), "0 to add, 0 to change, 0 to destroy")
}

func TestVariablesFromAPipeAndAWorkspaceThatIsMistyped(t *testing.T) {
	t.Parallel()
	w := changed(t, res("a", twoByCount), block(`variable "names"`, "default = []")+res("a", "for_each = toset(var.names); triggers_replace = each.key"))
	sh := newShell(w)
	says(t, sh.run("TF_WORKSPACE=prdo stablekeys check; ls", 0), `no workspace "prdo"`, "main.tf terraform.tfstate versions.tf")
	says(t, sh.run(`echo 'names = ["x", "y"]' | stablekeys moves -- -var-file=/dev/stdin`, 0), "with 2 moves", "with the same flags")
}

func TestAnEncryptedPlanAndStateAreReadWithTheirVariables(t *testing.T) {
	t.Parallel()
	if !isOpenTofu {
		t.Skip("only OpenTofu encrypts")
	}
	const method = "method = method.aes_gcm.m"
	w := open(t, t.TempDir())
	w.write("encryption.tf", block(`variable "phrase"`, "sensitive = true")+block(`provider "terraform"`, `alias = "other"`)+block("terraform", block("encryption",
		block(`key_provider "pbkdf2" "k"`, "passphrase = var.phrase")+block(`method "aes_gcm" "m"`, "keys = key_provider.pbkdf2.k")+block("state", method)+block("plan", method))))
	sh, flag := newShell(w), " -var=phrase=correct-horse-battery-staple"
	w.write("main.tf", res("a", twoByCount))
	sh.run("terraform init"+flag+" && terraform apply -auto-approve"+flag, 0)
	w.write("main.tf", res("a", twoByName))
	sh.run("terraform plan -out=plan"+flag+" && stablekeys check --plan - <plan --"+flag, 2)
	says(t, sh.run("stablekeys moves --"+flag, 0), "with 2 moves")
}

func TestAMoveStaysWithItsInstanceOfAProvider(t *testing.T) {
	t.Parallel()
	if !isOpenTofu {
		t.Skip("only OpenTofu has for_each on a provider")
	}
	config := func(key, region string) string {
		return block(`provider "terraform"`, `alias = "by"; for_each = toset(["east", "west"])`) +
			res("a", fmt.Sprintf(`for_each = { %q = %q }; provider = terraform.by[each.value]; triggers_replace = "web"`, key, region))
	}
	w := changed(t, config("hub-web", "east"), config("hub/web", "west"))
	says(t, w.command(1, "moves"), `provider.by["east"]`, `provider.by["west"]`)
	w.write("main.tf", config("hub/web", "east"))
	says(t, w.command(0, "moves"), "with 1 move")
}

func TestRenamesGoToAnAllocationsOwnProvider(t *testing.T) {
	t.Parallel()
	config := func(key, entries string) string {
		return block(`provider "stablekeys"`, `alias = "own";`+entries) +
			block(`resource "stablekeys_subnet_allocation" "net"`, fmt.Sprintf(`provider = stablekeys.own; base_cidr_block = "10.0.0.0/16"; prefix_lengths = { %q = 24 }`, key)) +
			res("a", fmt.Sprintf(`triggers_replace = stablekeys_subnet_allocation.net.cidr_blocks[%q]`, key))
	}
	w := changed(t, config("p-x", ""), config("p/x", ""))
	const entry = `{ from = "p-x", to = "p/x", holding = "10.0.0.0/24" }`
	says(t, w.command(2, "moves"), `with the alias "own" in main.tf`, entry)
	w.write("main.tf", config("p/x", "renamed = ["+entry+"]"))
	w.command(0, "moves")
	w.plans(moved{}, nil)
}

// The engines have rules of their own for blocks that meet, which only they can confirm.
func TestTheEngineTakesEachFormOfBlock(t *testing.T) {
	t.Parallel()
	one := func(name, repeat, value string) string { return res(name, repeat+`; triggers_replace = "`+value+`"`) }
	history := func(from, to string) string {
		return block("moved", "from = terraform_data."+from+"; to = terraform_data."+to)
	}
	call := block(`module "m"`, `source = "./m"`)
	for name, test := range map[string]struct {
		before, after, module string
		moves                 moved
	}{
		"into a module with a history": {
			before: one("db", "", "db"), after: call, module: one("this", "count = 1", "db") + history("first", "main") + history("main", "this[0]"),
			moves: moved{"db": "module.m.this[0]"},
		},
		"a whole resource into one": {
			before: res("a", twoByName), after: call, module: res("b", twoByName) + history("old", "b"),
			moves: moved{`a["x"]`: `module.m.b["x"]`, `a["y"]`: `module.m.b["y"]`},
		},
		"an instance beside a module's whole block": {
			before: one("db", "count = 1", "db"), after: call, module: one("this", "", "db") + history("main", "this"),
			moves: moved{"db[0]": "module.m.this"},
		},
		"out of a block that gains keys": {
			before: one("a", "", "db"), after: one("a", `for_each = toset([])`, "other") + one("b", "", "db"), moves: moved{"a": "b"},
		},
		"out of a block that is switched off": {
			before: one("a", "", "db"), after: one("a", "count = 0", "other") + one("b", "", "db"), moves: moved{"a": "b"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := changed(t, test.before, test.after)
			w.write("m/main.tf", test.module)
			w.init()
			w.command(0, "moves")
			w.plans(test.moves, nil)
			w.apply()
		})
	}
}

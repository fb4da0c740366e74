//go:build real

package integration

import (
	"strings"
	"testing"
)

// These tests pin what the manual says of giving a function resources in place of their declarations.

// lookupWorkspace has one login for each schema, whose role a role_lookup finds in roles.
func lookupWorkspace(t *testing.T, roles, role string) (workspace, database) {
	t.Helper()
	w, db := postgresqlWorkspace(t)
	w.write("main.tf", `
		locals {
		  schemas = { sales = { name = "sales_read" } }
		  logins  = provider::stablekeys::role_lookup(keys(local.schemas), `+roles+`, { role = "{_key}.name" })
		}
		resource "postgresql_role" "group" {
		  for_each = local.schemas
		  name     = each.value.name
		}
		resource "postgresql_role" "login" {
		  for_each = local.logins
		  name     = each.key
		  roles    = [`+role+`]
		}`)
	return w, db
}

// addSchema applies the configuration, and leaves an addition pending. It gives the commands that do not make
// the new instances.
func addSchema(w workspace, db database) [][]string {
	w.t.Helper()
	w.change(create.each("postgresql_role.group postgresql_role.login", "sales"))
	w.edit("main.tf", `schemas = {`, `schemas = { stock = { name = "stock_read" },`)
	db.run("create role stock")
	return [][]string{
		{"plan", "-refresh-only"},
		{"plan", `-target=postgresql_role.login["sales"]`, `-target=postgresql_role.group["sales"]`},
		{"import", `postgresql_role.login["stock"]`, "stock"},
	}
}

func TestAWholeResourceMarksTheResult(t *testing.T) {
	t.Parallel()
	w, _ := lookupWorkspace(t, "postgresql_role.group", "each.value.role")
	w.refuses("Sensitive values, or values derived from sensitive values, cannot be used as for_each", "plan")
}

func TestAWholeResourceWarnsOfDeprecatedAttributes(t *testing.T) {
	t.Parallel()
	w, _ := lookupWorkspace(t, "postgresql_role.group", "each.value.role")
	w.edit("main.tf", "for_each = local.logins", "for_each = nonsensitive(local.logins)")
	printed := w.run("plan")
	if warns := strings.Contains(printed, "Deprecated value used"); warns != w.engineIs("Terraform", ">= 1.15") {
		t.Errorf("the plan warns: %t\n%s", warns, printed)
	}
}

func TestPickedAttributesPlanButNeedEveryInstance(t *testing.T) {
	t.Parallel()
	w, db := lookupWorkspace(t, "{ for key, role in postgresql_role.group : key => { name = role.name } }", "each.value.role")
	if printed := w.run("plan"); strings.Contains(printed, "Warning") {
		t.Errorf("the plan warns:\n%s", printed)
	}
	for _, command := range addSchema(w, db) {
		w.refuses("has no such name", command...)
	}
}

func TestDeclarationsWorkWithAnAdditionPending(t *testing.T) {
	t.Parallel()
	w, db := lookupWorkspace(t, "local.schemas", "postgresql_role.group[each.key].name")
	for _, command := range addSchema(w, db) {
		w.run(command...)
	}
}

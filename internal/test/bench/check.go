package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/engine"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/estate"
)

// savedPlans measures stablekeys check on a saved plan that takes 10,000 instances from count to for_each.
func (b *bench) savedPlans() {
	const instances = 10_000
	dir := must(os.MkdirTemp(b.dir, "check"))
	env := os.Environ()
	for name, value := range must(engine.Install(b.ctx, dir, engine.Module)) {
		env = append(env, name+"="+value)
	}
	// run gives what a program prints, and its peak memory in MiB.
	run := func(program string, args ...string) (printed []byte, mebibytes float64) {
		cmd := exec.CommandContext(b.ctx, must(os.Executable()), slices.Concat([]string{peakCommand, program}, args)...)
		cmd.Dir, cmd.Env, cmd.Stderr = dir, env, os.Stderr
		printed = must(cmd.Output())
		return printed, must(strconv.ParseFloat(string(must(os.ReadFile(filepath.Join(dir, peakFile)))), 64)) / 1024
	}
	write := func(name string, text []byte) { check(os.WriteFile(filepath.Join(dir, name), text, 0o600)) }

	write("main.tf", []byte(estate.Networks(instances/perNetwork, zones).After["."]))
	write("terraform.tfstate", stateByCount(instances/perNetwork))
	program := must(engine.Find())
	run(program, "plan", "-refresh=false", "-json", "-out=plan")
	show := func() {
		printed, _ := run(program, "show", "-json", "plan")
		write("plan.json", printed)
	}
	show()

	peaks := map[int]float64{}
	checking := func(plans int) func() {
		return func() {
			args := append([]string{"check"}, slices.Repeat([]string{"--plan=plan.json"}, plans)...)
			printed, peak := run(engine.Program(dir), args...)
			if peaks[plans] = max(peaks[plans], peak); !strings.Contains(string(printed), "terraform_data.subnet0[0]") {
				check(fmt.Errorf("check has found nothing: %.200s", printed))
			}
		}
	}
	compare("`stablekeys check`, 10,000 instances", "`show -json`", 5, 0.5, checking(1), show)
	compare("Twenty such plans", "one", 3, 22, checking(20), checking(1))
	ratio := peaks[20] / peaks[1]
	row("Their peak memory", "one", fmt.Sprintf("%.2f× (%.0f MiB, %.0f MiB)", ratio, peaks[20], peaks[1]), "2×", ratio <= 2)
}

const (
	peakCommand = "--peak-of"
	peakFile    = "peak"
)

// notePeak runs a program, and writes its peak memory in KiB to a file. It needs a fresh process, since Linux starts
// a child's peak at that of its parent.
func notePeak(program string, args []string) {
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	// Exit status 2 is the verdict.
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 2 {
		check(err)
	}
	check(os.WriteFile(peakFile, fmt.Append(nil, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss), 0o600))
}

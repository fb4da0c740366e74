package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/provider"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/test/workload"
)

// childCommand makes this program serve one call, so that the memory of that call can be capped and measured.
const childCommand = "serve-one-call"

// A request is one call, as a function or as a data source.
type request struct {
	Function   *tfprotov6.CallFunctionRequest
	DataSource *tfprotov6.ReadDataSourceRequest
}

type outcome struct {
	Error     string
	Seconds   float64
	Mebibytes int
}

func serveOneCall(file string) {
	provider.TuneProcess()
	var req request
	check(gob.NewDecoder(must(os.Open(file))).Decode(&req))
	var err error
	start := time.Now()
	if req.Function != nil {
		_, err = workload.Invoke(context.Background(), provider.New("bench"), req.Function)
	} else {
		_, err = workload.Read(context.Background(), provider.New("bench"), req.DataSource)
	}
	result := outcome{Seconds: time.Since(start).Seconds()}
	if err != nil {
		result.Error = err.Error()
	}
	_, peak, _ := strings.Cut(string(must(os.ReadFile("/proc/self/status"))), "VmHWM:")
	must(fmt.Sscan(peak, &result.Mebibytes))
	result.Mebibytes >>= 10
	check(gob.NewEncoder(os.Stdout).Encode(result))
}

// capped makes a call in each way that it can be made, in a process of its own whose data may not pass
// 2 GiB. It gives the worst time and peak memory, and requires that the answer is as expected.
func (b *bench) capped(call workload.Call, expected func(errorText string) bool) (worst outcome) {
	requests := []request{{Function: call.AsFunction()}}
	if call.Keyed() {
		requests = append(requests, request{DataSource: call.AsDataSource()})
	}
	for _, req := range requests {
		var encoded, output bytes.Buffer
		check(gob.NewEncoder(&encoded).Encode(req))
		file := filepath.Join(b.dir, "request")
		check(os.WriteFile(file, encoded.Bytes(), 0o600))
		child := exec.CommandContext(b.ctx, "prlimit", fmt.Sprint("--data=", int64(2<<30)), must(os.Executable()), childCommand, file)
		child.Stdout, child.Stderr = &output, os.Stderr
		check(child.Run())
		var got outcome
		check(gob.NewDecoder(&output).Decode(&got))
		if !expected(got.Error) {
			check(errors.New("unexpected answer: " + got.Error))
		}
		worst = outcome{Error: got.Error, Seconds: max(worst.Seconds, got.Seconds), Mebibytes: max(worst.Mebibytes, got.Mebibytes)}
	}
	return worst
}

func (o outcome) String() string { return fmt.Sprintf("%.2f s, %d MiB", o.Seconds, o.Mebibytes) }

func (b *bench) memory() {
	for _, typical := range workload.Typicals() {
		if b.chosen(typical.Name) {
			got := b.capped(typical.Of(100_000), refusedWith(""))
			row("100,000 entries of "+typical.Name, "", got.String(), "500 MiB", got.Mebibytes <= 500)
		}
	}
}

func (b *bench) limits() {
	for _, limit := range append(workload.Limits(), workload.Oversized()...) {
		if limit.Refusal != "" && b.chosen(limit.Name) {
			rowOfAnswer(limit.Name, b.capped(limit.Make(), refusedWith(limit.Refusal)))
		}
	}
	for _, costly := range workload.Costlies() {
		expected := refusedWith("")
		if costly.MayRefuse {
			expected = atALimitOrNot
		}
		if b.chosen(costly.Name) {
			rowOfAnswer(costly.Name, b.capped(costly.Make(), expected))
		}
	}
}

// rowOfAnswer prints a call that is to be answered or refused quickly.
func rowOfAnswer(work string, got outcome) {
	verb := "Answering"
	if got.Error != "" {
		verb = "Refusing"
	}
	row(verb+" "+work, "a cap of 2 GiB", got.String(), "5 s", got.Seconds <= 5)
}

// refusedWith expects an error that holds a text, or a result if the text is empty.
func refusedWith(refusal string) func(errorText string) bool {
	return func(errorText string) bool {
		return (errorText == "") == (refusal == "") && strings.Contains(errorText, refusal)
	}
}

func atALimitOrNot(errorText string) bool {
	return errorText == "" || strings.Contains(errorText, "the limit is")
}

package simulator

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
)

const sensitive = "sensitive"

var functions = map[string]function.Function{
	"toset": stdlib.MakeToFunc(cty.Set(cty.String)), "length": stdlib.LengthFunc, "range": stdlib.RangeFunc,
	"element": stdlib.ElementFunc, "merge": stdlib.MergeFunc, "values": stdlib.ValuesFunc, "keys": stdlib.KeysFunc,
	"join": stdlib.JoinFunc, "split": stdlib.SplitFunc, "setproduct": stdlib.SetProductFunc, "jsonencode": stdlib.JSONEncodeFunc,
	"sensitive": ofText(func(text string) cty.Value { return cty.StringVal(text).Mark(sensitive) }),
	"sha256":    ofText(func(text string) cty.Value { return cty.StringVal(fmt.Sprintf("%x", sha256.Sum256([]byte(text)))) }),
}

func ofText(f func(string) cty.Value) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.String}},
		Type:   function.StaticReturnType(cty.String),
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return f(args[0].AsString()), nil },
	})
}

// A scope has what the blocks so far have given one instance of a module, by the first two names of a reference.
type scope struct {
	named   map[string]map[string]cty.Value
	context *hcl.EvalContext
}

func newScope() *scope {
	return &scope{map[string]map[string]cty.Value{}, &hcl.EvalContext{Functions: functions, Variables: map[string]cty.Value{}}}
}

func (s *scope) set(kind, name string, v cty.Value) {
	if s.named[kind] == nil {
		s.named[kind] = map[string]cty.Value{}
	}
	s.named[kind][name] = v
	s.context.Variables[kind] = cty.ObjectVal(s.named[kind])
}

// module evaluates one instance of a module, and gives its outputs.
func (r *run) module(source, prefix string, variables map[string]cty.Value) cty.Value {
	s := newScope()
	for name, v := range variables {
		s.set("var", name, v)
	}
	for _, block := range r.modules[source].blocks {
		switch block.Type {
		case "locals":
			for name, v := range r.values(block, s.context) {
				s.set("local", name, v)
			}
		case "output":
			s.set("output", block.Labels[0], r.values(block, s.context)["value"])
		case "module":
			s.set("module", block.Labels[0], r.expand(block, s.context, func(key string, given map[string]cty.Value) cty.Value {
				return r.module(sourceOf(block), prefix+"module."+block.Labels[0]+key+".", given)
			}))
		case "resource":
			s.set(block.Labels[0], block.Labels[1], r.expand(block, s.context, func(key string, given map[string]cty.Value) cty.Value {
				return r.resource(block.Labels[0], prefix+strings.Join(block.Labels, ".")+key, given)
			}))
		}
	}
	return cty.ObjectVal(s.named["output"])
}

// expand evaluates each instance of a block, given its key as an address spells it and its arguments.
func (r *run) expand(block *hclsyntax.Block, context *hcl.EvalContext, instance func(string, map[string]cty.Value) cty.Value) cty.Value {
	with := func(name string, attributes map[string]cty.Value) map[string]cty.Value {
		child := context.NewChild()
		child.Variables = map[string]cty.Value{name: cty.ObjectVal(attributes)}
		return r.values(block, child)
	}
	if count := block.Body.Attributes["count"]; count != nil {
		n, _ := r.value(count, context).AsBigFloat().Int64()
		all := make([]cty.Value, n)
		for i := range all {
			all[i] = instance("["+strconv.Itoa(i)+"]", with("count", map[string]cty.Value{"index": cty.NumberIntVal(int64(i))}))
		}
		return cty.TupleVal(all)
	}
	if each := block.Body.Attributes["for_each"]; each != nil {
		all := map[string]cty.Value{}
		for key, element := range r.value(each, context).Elements() {
			all[key.AsString()] = instance("["+fault.Literal(key.AsString())+"]", with("each", map[string]cty.Value{"key": key, "value": element}))
		}
		return cty.ObjectVal(all)
	}
	return instance("", r.values(block, context))
}

func (r *run) values(block *hclsyntax.Block, context *hcl.EvalContext) map[string]cty.Value {
	all := map[string]cty.Value{}
	for name, attribute := range arguments(block) {
		all[name] = r.value(attribute, context)
	}
	return all
}

// value panics on a mistake in a test's configuration. evaluate makes that an error.
func (r *run) value(attribute *hclsyntax.Attribute, context *hcl.EvalContext) cty.Value {
	v, diags := attribute.Expr.Value(context)
	if diags.HasErrors() {
		panic(diags)
	}
	return v
}

func (r *run) evaluate() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the simulator cannot evaluate this: %v", cause)
		}
	}()
	r.module(".", "", nil)
	r.deleteTheRest()
	if r.refusal != nil {
		return r.refusal
	}
	return nil
}

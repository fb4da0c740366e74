package ops

import (
	"github.com/stablekeys/terraform-provider-stablekeys/internal/fault"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/pattern"
	"github.com/stablekeys/terraform-provider-stablekeys/internal/walk"
)

// pathQuery compiles the settings path and join, which give a query its levels. It is nil unless both are
// known and valid.
func (s *settings) pathQuery() *walk.Query {
	var q *walk.Query
	nodes := s.list("path")
	var paths []pattern.Path
	for _, n := range nodes {
		if path, ok := parsed(s, n, pattern.ParsePath); ok {
			paths = append(paths, path)
		}
	}
	switch n, ok := s.setting("path"); {
	case !ok || len(paths) < len(nodes):
	case len(paths) == 0:
		s.Faults.Add(fault.At(n.Place, "is an empty list. Write a path, such as \"{vpc}.subnets.{subnet}\"."))
	default:
		var f *fault.Fault
		q, f = walk.FromPaths(paths)
		s.Faults.Add(f)
	}
	if len(nodes) > 1 && !s.given("key") {
		s.Faults.Add(fault.In("path", "a list of paths needs a key, so that the order of the paths decides nothing. Add one that names their levels, such as key = \"{grant}/{role}/{member}\"."))
	}

	var joins []walk.Join
	if !s.readsCleanly(func() { joins = s.readJoins() }) || q == nil {
		return nil
	}
	if s.Faults.Add(q.AddJoins(joins)) {
		return nil
	}
	return q
}

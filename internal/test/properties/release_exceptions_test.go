//go:build compat

package properties

func (c comparison) exception() string { return "" }

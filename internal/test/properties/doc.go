// Package properties proves the provider's promises for every keyed operation, over generated inputs and
// generated settings. It holds only tests.
//
// Each operation has a generator and a naive model, which share no code with the provider. The model reads
// its input through cells that remember being read: what it never read decides no key.
//
// Beside the promises there are properties for the safe defaults: input that is spoilt as people spoil it gives the
// same keys or an error, and no secret is printed. Others hold explain to the call that it explains.
//
// Under the build tag compat, the same generators make calls for the last release to answer too.
package properties

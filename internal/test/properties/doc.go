// Package properties proves the provider's promises for every keyed operation, over generated inputs and
// generated settings. It holds only tests.
//
// Each operation has a generator and a naive model, which share no code with the provider. The model reads
// its input through cells that remember being read: what it never read decides no key.
//
// Beside the promises there are properties for the safe defaults: input that is spoilt as people spoil it gives the
// same keys or an error, and no secret is printed. Others hold explain to the call that it explains.
//
// testdata/answers.txt has calls that the generators once made, with their answers, so that no result changes unseen.
package properties

// Package acceptance tests the provider through a real engine: the one that $ENGINE names, or else terraform
// or tofu on the PATH. It holds only tests. They start from an empty state and assert on the plan.
package acceptance

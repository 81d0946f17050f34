//go:build !invariants

package invariant

// Checked says whether this build asserts invariants.
const Checked = false

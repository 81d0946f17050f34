// Package invariant asserts what must hold inside Vida's engines and solvers, in a build with the tag "invariants".
//
// Guard each use with Checked, so that other builds do not even work out the condition:
//
//	if invariant.Checked {
//		invariant.Assert(level <= s.level, "a literal is from a later level than the present one")
//	}
package invariant

// Assert panics if holds is false. Fault says what is then wrong.
func Assert(holds bool, fault string) {
	if !holds {
		panic("broken invariant: " + fault)
	}
}

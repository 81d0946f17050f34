package simd

import (
	"fmt"
	"strings"
	"testing"
)

// A run of the tests under a set that the machine lacks would prove nothing.
func TestTheSetThatIsAskedForIsInUse(t *testing.T) {
	if Err() != nil {
		t.Fatal(Err())
	}
	t.Logf("%v is in use, of %v", InUse(), Available())
}

func TestChoose(t *testing.T) {
	for _, c := range []struct {
		name  string
		want  Set
		cause string
	}{
		{"", AVX2, "<nil>"},
		{"avx2", AVX2, "<nil>"},
		{" None\r", Portable, "<nil>"},
		{"avx512", AVX2, `"avx512", which ` + limitedBy + " lacks; here it can be: avx2, none"},
		{"sse", AVX2, `"sse", which Vida does not know; here it can be: avx2, none`},
	} {
		got, err := choose(c.name, []Set{AVX2, Portable})
		if got != c.want || !strings.HasSuffix(fmt.Sprint(err), c.cause) {
			t.Errorf("%q: got %v and %v", c.name, got, err)
		}
	}
}

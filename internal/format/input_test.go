package format

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestUTF16WithoutItsMarkIsRefusedByName(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, plain := range []string{"010\n101\n010\n", "#N Blinker\r\nx = 3, y = 1\r\n3o!", "3 1\n000\n111\n000\n"} {
			wide := utf16Text(plain, order, unicode.IgnoreBOM)
			_, errOne := Read(strings.NewReader(wide), Options{})
			_, _, errOBI := ReadOBI(strings.NewReader(wide), Options{})
			errs := []error{errOne, errOBI}
			for c, err := range Cases(strings.NewReader(wide), CaseOptions{}) {
				if err == nil {
					_, err = c.Read(t.Context(), Options{})
				}
				errs = append(errs, err)
			}
			for _, err := range errs {
				if err == nil || !strings.Contains(err.Error(), "UTF-16") {
					t.Errorf("%q: got %v", wide, err)
				}
			}
		}
	}
}

func TestCommentsThatAreNotUTF8KeepTheirBytes(t *testing.T) {
	const latin1 = "#N Caf\xe9\n#O G\xf6ran\n#C \x93so\x94 \xa0 and \u00e9\nx = 3, y = 1, rule = B3/S23\n3o!\n"
	d, err := Read(strings.NewReader(latin1), Options{})
	for _, name := range []string{Plaintext, Life105, Macrocell, RLE} {
		var file strings.Builder
		if err == nil {
			err = Write(t.Context(), &file, d, name, 0)
		}
		if err == nil {
			d, err = Read(strings.NewReader(file.String()), Options{Format: name})
		}
		if err != nil || name == RLE && file.String() != latin1 {
			t.Fatalf("%s: got %q, %v", name, file.String(), err)
		}
	}
}

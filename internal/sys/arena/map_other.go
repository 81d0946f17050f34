//go:build !linux

package arena

import "errors"

const canMap = false

func remap([]byte, int) ([]byte, error) { return nil, errors.ErrUnsupported }

func unmap([]byte) {}

package step

// ArgMaxStep divides the length of every slice given to ArgMax.
const ArgMaxStep = 32

// ArgMax returns the position of the first greatest key. The number of keys must be a positive multiple of ArgMaxStep.
func ArgMax(keys []int32) int {
	if len(keys) == 0 || len(keys)%ArgMaxStep != 0 {
		panic("kernel: ArgMax needs a whole number of steps")
	}
	return argMax(keys)
}

func argMaxGo(keys []int32) int {
	best, at := keys[0], 0
	for i, key := range keys {
		if key > best {
			best, at = key, i
		}
	}
	return at
}

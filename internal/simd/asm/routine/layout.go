package routine

// These mirror structures of the packages in internal/simd, which this module cannot import. Sizes and offsets are in
// bytes. If one is out of date, the test of the routine against its twin fails.

// Vector is the size of a step.vector. A set with narrower vectors reads only the start of one.
const Vector = 64

// The fields of step.rowConstants.
const (
	LongMask  = 0 * Vector
	ShortMask = 1 * Vector
	CarryUp   = 2 * Vector
	CarryDown = 3 * Vector
	Term0     = 4 * Vector
	Term9     = 5 * Vector
	Values    = 6 * Vector
	Offsets   = 14 * Vector
	Ragged    = 15 * Vector
)

// ProgramTables is the offset of the tables in a step.program, which starts with its terms.
const ProgramTables = 20 * Vector

// The numbers of a step.circuit.
const (
	LifeCircuit = iota
	CountsCircuit
	TableCircuit
)

// StripWidth is step.StripWidth.
const StripWidth = 30

// LeafGenerations is step.LeafGenerations.
const LeafGenerations = 8

// A step.Tile and its step.Links.
const (
	TileSide     = 28 // cells
	TileRim      = 4  // cells
	TileShift    = 7  // the logarithm of a tile's size
	LinksShift   = 4  // and of the size of its links
	LinksMissing = 12
)

// A step.Board and its places.
const (
	BoardSide  = 48 // places
	ListBytes  = 4 * BoardSide * BoardSide
	PlaceBytes = 5 << 6
	PlaceAwake = 2 << TileShift
)

// BucketShift is the logarithm of the size of a bucket that probe.Probe looks in.
const BucketShift = 6

// KeysAtOnce is argmax.Multiple.
const KeysAtOnce = 32

// The fields of a messages.Belief.
const (
	BeliefSide   = 4 * 64 // the size of one message; the four start the structure
	BeliefCorner = 4 * BeliefSide
	BeliefMiddle = BeliefCorner + 4*16
	BeliefSigned = BeliefMiddle + 4*8
)

// The order of a Belief's messages, and of messages.Neighbours, which alone has the last.
const (
	Up = iota
	Down
	Left
	Right
	DownRight
)

// The order of the floats that messages.Believe passes as consts.
const (
	DeadCentre = iota
	LiveCentre
	Power
	DeadChild
	NegatedLiveChild
	Damping
	NewShare
	Floor
	CornerFloor
	Sixteen
	One
	Octave
	Bend
)

package belief

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"sort"

	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/simd/messages"
)

// Only a site with an open cell in its neighbourhood has anything to work out. It gets a node, and so a window of any
// shape costs what its open cells do. The sites next to the nodes get beliefs that never change.

const (
	// initialNoise is how much a first message may exceed the flat one, as a share of it.
	// With none, all seeds give one answer. With much, the noise outweighs the target in the first iterations.
	initialNoise = 0.5
	// ruledOut is what a fixed site says of each state but its own. At 0, it could not be divided out again.
	ruledOut = 1e-7
)

// A node is a site whose belief is updated.
type node struct {
	belief  *messages.Belief
	around  messages.Neighbours
	weights *messages.Weights
	factors messages.Factors
	// later is the node of its child, if that is Linked.
	later *node
	// The factor of a live centre is odds, which is noise, times the advice of the generation before.
	odds, advice float32
	// cornerPower is that of its top-left corner, at a temperature of 1.
	cornerPower float32
	site        int32 // its place in the sites
	child       State
}

// marginal returns the belief that a node's cell is alive.
func (n *node) marginal() float32 {
	dead, alive := n.belief.Centre()
	return alive / (dead + alive)
}

// ways has the step to each of a node's neighbours.
var ways = [...]image.Point{
	messages.Up: {0, -1}, messages.Down: {0, 1}, messages.Left: {-1, 0}, messages.Right: {1, 0},
	messages.DownRight: {1, 1},
}

// A graph is the nodes of one generation of a job, and their beliefs.
type graph struct {
	Generation
	job       *Job
	nodes     []node  // in reading order
	rowStarts []int   // by row, its first node; and last the number of nodes
	beliefOf  []int32 // by site: its place in beliefs, or 0 if it has none
	// beliefs has first the flat one that stands for all that is outside, then the nodes', then the fixed sites'.
	beliefs []messages.Belief
}

// nodeAt returns the node of a site that has one.
func (g *graph) nodeAt(site int) *node { return &g.nodes[g.beliefOf[site]-1] }

// cuts returns the rows that divide a height into bands with about as many nodes each, and none empty.
func (g *graph) cuts(bands, height int) []int {
	cuts := make([]int, bands+1)
	for i := 1; i < bands; i++ {
		even := sort.SearchInts(g.rowStarts, i*len(g.nodes)/bands)
		cuts[i] = min(max(even, cuts[i-1]+1), max(0, height-(bands-i)))
	}
	cuts[bands] = height
	return cuts
}

// locate returns the place of a point in the job's sites, or -1 if it is outside.
func (job *Job) locate(p image.Point) int {
	if job.WrapsX {
		p.X = (p.X + job.Size.X) % job.Size.X
	}
	if job.WrapsY {
		p.Y = (p.Y + job.Size.Y) % job.Size.Y
	}
	if !p.In(image.Rectangle{Max: job.Size}) {
		return -1
	}
	return p.Y*job.Size.X + p.X
}

// point is the inverse of locate.
func (job *Job) point(site int) image.Point { return image.Pt(site%job.Size.X, site/job.Size.X) }

// around returns the sites of the neighbourhood of p. Those beyond the window are as the job says.
func (g *graph) around(p image.Point) (sites [9]Site) {
	for i := range sites {
		if site := g.job.locate(p.Add(image.Pt(i%3-1, i/3-1))); site >= 0 {
			sites[i] = g.Sites[site]
		} else if g.job.Closed {
			sites[i].Parent = Dead
		}
	}
	return sites
}

// fixed returns the cells of a neighbourhood and those of its children. Each is -1 unless all nine are given.
func fixed(sites [9]Site) (cells, children int) {
	bit := func(s State, i int) int {
		switch s {
		case Dead:
			return 0
		case Alive:
			return 1 << i
		}
		return -1
	}
	for i, site := range sites {
		cells |= bit(site.Parent, i)
		children |= bit(site.Child, i)
	}
	return cells, children
}

// build makes the graph of a generation, with beliefs that know nothing. It stops early if ctx ends.
func (g *graph) build(ctx context.Context, job *Job, generation Generation, later *graph) {
	g.job, g.Generation = job, generation
	g.nodes, g.rowStarts = g.nodes[:0], g.rowStarts[:0]
	g.beliefOf = append(g.beliefOf[:0], make([]int32, len(g.Sites))...)
	random := rand.New(rand.NewPCG(job.Seed, 0))
	for p := range rect.PointsUntil(ctx, image.Rectangle{Max: job.Size}) {
		if p.X == 0 {
			g.rowStarts = append(g.rowStarts, len(g.nodes))
		}
		if cells, children := fixed(g.around(p)); cells < 0 {
			g.addNode(p, children, math.Exp(job.Noise*random.NormFloat64()))
		}
	}
	g.rowStarts = append(g.rowStarts, len(g.nodes))
	if ctx.Err() != nil {
		return
	}

	g.addBeliefs()
	for i := range g.nodes {
		if i%pollSites == 0 && ctx.Err() != nil {
			return
		}
		n := &g.nodes[i]
		g.link(n, later)
		reset(n.belief, initialNoise, random)
	}
}

func (g *graph) addNode(p image.Point, children int, odds float64) {
	site := g.job.locate(p)
	n := node{site: int32(site), child: g.Sites[site].Child, weights: g.Model.alone, odds: float32(odds), advice: 1}
	if children >= 0 && g.Model.given != nil {
		n.weights = &g.Model.given[children]
	}
	centreFactors := [...][2]float32{Open: {1, n.odds}, Dead: {1, 0}, Alive: {0, 1}}
	n.factors = messages.Factors{Centre: centreFactors[g.Sites[site].Parent], Child: [2]float32{1, 1}}
	// A corner lies on four sides. No evidence goes round one at the window's edge.
	if g.job.locate(p.Sub(image.Pt(1, 1))) >= 0 {
		n.cornerPower = -1.0 / 4
	}
	g.nodes = append(g.nodes, n)
	g.beliefOf[site] = int32(len(g.nodes))
}

// addBeliefs makes room for the nodes' beliefs, and fills in those that never change.
func (g *graph) addBeliefs() {
	var rim []image.Point // the sites next to nodes that are no nodes themselves
	for i := range g.nodes {
		for _, way := range ways {
			site := g.job.locate(g.job.point(int(g.nodes[i].site)).Add(way))
			if site >= 0 && g.beliefOf[site] == 0 {
				rim = append(rim, g.job.point(site))
				g.beliefOf[site] = int32(len(g.nodes) + len(rim))
			}
		}
	}
	if count := 1 + len(g.nodes) + len(rim); len(g.beliefs) < count {
		// The nodes of the next window will differ a little in number.
		g.beliefs = make([]messages.Belief, min(count+count/4, 1+len(g.Sites)))
	}
	reset(&g.beliefs[0], 0, rand.New(new(rand.PCG)))
	for i, p := range rim {
		cells, _ := fixed(g.around(p))
		fix(&g.beliefs[1+len(g.nodes)+i], cells)
	}
}

// link points a node at its own belief, at its neighbours', and at its child's node.
func (g *graph) link(n *node, later *graph) {
	n.belief = &g.beliefs[g.beliefOf[n.site]]
	for i, way := range ways {
		n.around[i] = &g.beliefs[0]
		if site := g.job.locate(g.job.point(int(n.site)).Add(way)); site >= 0 {
			n.around[i] = &g.beliefs[g.beliefOf[site]]
		}
	}
	if n.child == Linked {
		n.later = later.nodeAt(int(n.site))
	}
}

// reset makes a belief that knows nothing, with some noise in its messages.
func reset(b *messages.Belief, noise float32, random *rand.Rand) {
	for side := range b.Sent {
		coins := random.Uint64()
		for state := range b.Sent[side] {
			b.Sent[side][state] = 1 + noise*float32(coins>>state&1)
		}
	}
	for state := range b.Corner {
		b.Corner[state] = 1
	}
}

// fix makes the belief of a site that is sure of its neighbourhood.
func fix(b *messages.Belief, cells int) {
	for side := range b.Sent {
		for state := range b.Sent[side] {
			b.Sent[side][state] = ruledOut
		}
		*b.SentFor(side, cells) = 1
	}
	for state := range b.Corner {
		b.Corner[state] = 1
	}
}

package jobs

import (
	"context"
	"fmt"
	"sort"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
)

// A casePlan has the entries of a command with --each, in pages.
type casePlan struct {
	Pages   []page `json:"pages"`
	Entries int64  `json:"entries"`
}

// A page is a list of entries, the first of which has some place among all.
type page struct {
	First   int64         `json:"first"`
	Entries queue.Payload `json:"entries"`
}

// A caseResult has the answers to the first entries of a part. The merger shelves it by the first one's place, so the
// answers can be read in order, while later ones are still to come.
type caseResult struct {
	spanResult
	Answers queue.Payload `json:"answers"`
}

const shelfPrefix = "answers."

// shelfKeys returns the two keys of a place. The first is for the part that is dealt from there. If that was stuck at
// once, its result has no answers, and the second is for the part of that one entry. No other part starts there.
func shelfKeys(place int64) [2]string {
	return [2]string{fmt.Sprint(shelfPrefix, place), fmt.Sprint(shelfPrefix, place, ".alone")}
}

// placeOf is the inverse of shelfKeys.
func placeOf(key string) int64 {
	digits, _, _ := strings.Cut(strings.TrimPrefix(key, shelfPrefix), ".")
	place, _ := strconv.ParseInt(digits, 10, 64) // the answers of any other key would not fit that place
	return place
}

// mostAnswerBytes is the size of its answers at which a part ends, whatever it has left.
const mostAnswerBytes = 1 << 20

// A caseKind answers a span of entries at a time.
type caseKind struct {
	job      *queue.Job
	plan     *casePlan
	answerer *cli.Answerer
	memory   int64
	// last is the page that was last read. The next part is most likely in it too.
	last atomic.Pointer[openPage]
}

type openPage struct {
	first   int64
	entries []cli.Entry
}

func (p *openPage) has(place int64) bool {
	return p != nil && place >= p.first && place < p.first+int64(len(p.entries))
}

func newCaseKind(ctx context.Context, j *queue.Job, p *plan, memory int64) (*caseKind, error) {
	answerer, err := cli.NewAnswerer(ctx, p.Order, memory)
	return &caseKind{job: j, plan: p.Cases, answerer: answerer, memory: memory}, err
}

func (k *caseKind) Close() { k.answerer.Close() }

// pageOf returns the page that has an entry.
func (k *caseKind) pageOf(ctx context.Context, place int64) (*openPage, error) {
	if p := k.last.Load(); p.has(place) {
		return p, nil
	}
	pages := k.plan.Pages
	p := new(openPage)
	if i := sort.Search(len(pages), func(i int) bool { return pages[i].First > place }) - 1; i >= 0 {
		p.first = pages[i].First
		if err := k.job.Unpack(ctx, pages[i].Entries, &p.entries); err != nil {
			return nil, err
		}
	}
	if !p.has(place) {
		return nil, fmt.Errorf("the job has no case %d", place+1)
	}
	k.last.Store(p)
	return p, nil
}

func (k *caseKind) Work(ctx context.Context, t *queue.Task) (any, error) {
	var part span
	if err := t.Read(&part); err != nil {
		return nil, err
	}
	limited, cancel := withOverrun(ctx, part, k.job.Slice)
	defer cancel()

	r := caseResult{spanResult: spanResult{To: part.From}}
	var answers []cli.Answer
	var p *openPage
	var err error
	for bytes := 0; r.To < part.To && bytes < mostAnswerBytes; r.To++ {
		if !p.has(r.To) {
			if p, err = k.pageOf(ctx, r.To); err != nil {
				return nil, err
			}
		}
		answer, err := k.answerer.Answer(limited, p.entries[r.To-p.first])
		if r.IsStuck = isOverrun(limited, err); r.IsStuck {
			break
		}
		if err == nil && answer.Shortage != nil {
			err = k.leaveToOthers(ctx, answer.Shortage)
			if r.IsStuck = err != nil && part.size() > 1; r.IsStuck { // it will fail as a part of its own
				break
			}
		}
		if err != nil {
			return nil, err
		}
		answers = append(answers, answer)
		bytes += answer.Size()
	}
	r.Answers, err = k.job.Pack(ctx, answers)
	return r, err
}

// leaveToOthers returns the lack of memory of a case if another worker has more for it. If none has, the case is
// undecided, as it would be on one machine.
func (k *caseKind) leaveToOthers(ctx context.Context, shortage error) error {
	most, err := k.job.MostMemory(ctx)
	if err == nil && most > k.job.MaxMemory && k.memory == k.job.MaxMemory { // else the limit is the job's own
		return shortage
	}
	return err
}

// A caseMerge only counts, since the answers are on the shelf.
type caseMerge struct {
	dealer
	job *queue.Job
}

func (k *caseKind) Merge(context.Context) (queue.Merge, error) {
	m := &caseMerge{dealer{Size: 1, total: k.plan.Entries, unit: "cases", slice: k.job.Slice}, k.job}
	if m.total > 0 {
		m.Todo = []span{{0, m.total}}
	}
	return m, nil
}

func (m *caseMerge) Take(ctx context.Context, result queue.Result) (queue.Taken, error) {
	var part span
	r := new(caseResult)
	if err := result.Read(&part, r); err != nil {
		return queue.Taken{}, err
	}
	if err := r.check(part); err != nil {
		return queue.Taken{}, err
	}
	// A merger that died may have shelved another result of this part. That one may have been read, so it stands.
	keys := shelfKeys(part.From)
	first, err := queue.Shelve(ctx, m.job, keys[0], r)
	if err == nil && first.To == part.From && part.size() == 1 {
		first, err = queue.Shelve(ctx, m.job, keys[1], r)
	}
	if err != nil {
		return queue.Taken{}, err
	}
	return queue.Taken{Parts: m.take(part, first.spanResult, result.Took)}, nil
}

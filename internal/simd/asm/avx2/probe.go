package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// prefetchItem fetches both ends of an item, which may lie across two cache lines. It overwrites the index.
func prefetchItem(base, size, index Register) {
	IMULQ(size, index)
	ADDQ(base, index)
	PREFETCHT0(Mem{Base: index})
	PREFETCHT0(Mem{Base: index, Index: size, Scale: 1, Disp: -1})
}

// prefetch emits probe.Prefetch.
func prefetch() {
	base, size := param("base"), param("size")
	next := Load(Param("indexes").Base(), GP64())
	left := Load(Param("indexes").Len(), GP64())
	Label("item")
	item := GP64()
	MOVL(Mem{Base: next}, item.As32())
	prefetchItem(base, size, item)
	ADDQ(Imm(4), next)
	DECQ(left)
	JNZ(LabelRef("item"))
	RET()
}

// probe emits probe.Probe: one pass prefetches all the buckets, and a second looks in them.
func probe() {
	out, slots, buckets := param("out"), param("slots"), param("buckets")
	hashes := Load(Param("hashes").Base(), GP64())
	count := Load(Param("hashes").Len(), GP64())
	mask := Load(Param("mask"), GP32())
	items, size := param("items"), param("size")
	i := GP64()
	forEachHash := func(label string, body func(hash, bucket Mem)) {
		XORQ(i, i)
		Label(label)
		hash := Mem{Base: hashes, Index: i, Scale: 8}
		bucket := GP64() // as in probe.Bucket
		MOVL(hash, bucket.As32())
		IMULQ(buckets, bucket)
		SHRQ(Imm(32), bucket)
		SHLQ(Imm(routine.BucketShift), bucket)
		body(hash, Mem{Base: slots, Index: bucket, Scale: 1})
		INCQ(i)
		CMPQ(i, count)
		JLT(LabelRef(label))
	}
	forEachHash("fetch", func(_, bucket Mem) { PREFETCHT0(bucket) })

	masks := YMM()
	VMOVD(mask, masks.AsX())
	VPBROADCASTD(masks.AsX(), masks)
	zero := GP64()
	XORQ(zero, zero)
	forEachHash("look", func(hash, bucket Mem) {
		tag, other, least := YMM(), XMM(), GP64()
		VPBROADCASTD(hash.Offset(4), tag)
		VPANDN(tag, masks, tag)
		// The tag cancels in a slot that matches, which leaves that slot below all that do not.
		both := anyOp(VPMINUD, xor(bucket, tag), xor(bucket.Offset(vector), tag))
		VEXTRACTI128(Imm(1), both, other)
		for _, order := range []uint64{swapHalves, swapNeighbours} {
			VPMINUD(other, both.AsX(), both.AsX())
			VPSHUFD(Imm(order), both.AsX(), other)
		}
		VPMINUD(other, both.AsX(), other)
		VMOVD(other, least.As32())
		// If the least is above the mask, no slot matches.
		CMPL(least.As32(), mask)
		CMOVQHI(zero, least)
		MOVL(least.As32(), Mem{Base: out, Index: i, Scale: 4})
		prefetchItem(items, size, least)
	})
	VZEROUPPER()
	RET()
}

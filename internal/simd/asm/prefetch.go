package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// prefetchItem fetches both ends of an item, which may lie across two cache lines. It overwrites the index.
func prefetchItem(base, size, index Register) {
	IMULQ(size, index)
	ADDQ(base, index)
	PREFETCHT0(Mem{Base: index})
	PREFETCHT0(Mem{Base: index, Index: size, Scale: 1, Disp: -1})
}

func prefetchFunction() {
	TEXT("prefetch", NOSPLIT, "func(base, size uintptr, indexes []uint32)")
	Doc("prefetch is Prefetch, for at least one item of the given size.")
	Pragma("noescape")
	base, size := Load(Param("base"), GP64()), Load(Param("size"), GP64())
	next, left := Load(Param("indexes").Base(), GP64()), Load(Param("indexes").Len(), GP64())
	Label("item")
	item := GP64()
	MOVL(Mem{Base: next}, item.As32())
	prefetchItem(base, size, item)
	ADDQ(Imm(4), next)
	DECQ(left)
	JNZ(LabelRef("item"))
	RET()
}

func probeFunction() {
	TEXT("probeAVX2", NOSPLIT, "func(out *uint32, hashes []uint64, slots *uint32, buckets int, mask uint32, items, size uintptr)")
	Doc("probeAVX2 is Probe.")
	Pragma("noescape")
	out, slots, buckets := Load(Param("out"), GP64()), Load(Param("slots"), GP64()), Load(Param("buckets"), GP64())
	hashes, count := Load(Param("hashes").Base(), GP64()), Load(Param("hashes").Len(), GP64())
	mask, items, size := Load(Param("mask"), GP32()), Load(Param("items"), GP64()), Load(Param("size"), GP64())
	i := GP64()
	each := func(label string, body func(hash, bucket Mem)) {
		XORQ(i, i)
		Label(label)
		hash, bucket := Mem{Base: hashes, Index: i, Scale: 8}, GP64()
		MOVL(hash, bucket.As32())
		IMULQ(buckets, bucket)
		SHRQ(Imm(32), bucket)
		SHLQ(Imm(6), bucket)
		body(hash, Mem{Base: slots, Index: bucket, Scale: 1})
		INCQ(i)
		CMPQ(i, count)
		JLT(LabelRef(label))
	}
	each("fetch", func(_, bucket Mem) { PREFETCHT0(bucket) })

	masks, zero := YMM(), GP64()
	VMOVD(mask, masks.AsX())
	VPBROADCASTD(masks.AsX(), masks)
	XORQ(zero, zero)
	each("look", func(hash, bucket Mem) {
		tag, other, least := YMM(), XMM(), GP64()
		VPBROADCASTD(hash.Offset(4), tag)
		VPANDN(tag, masks, tag)
		both := anyOp(VPMINUD, xor(bucket, tag), xor(bucket.Offset(vector), tag))
		VEXTRACTI128(Imm(1), both, other)
		for _, order := range []uint64{0b01_00_11_10, 0b10_11_00_01} {
			VPMINUD(other, both.AsX(), both.AsX())
			VPSHUFD(Imm(order), both.AsX(), other)
		}
		VPMINUD(other, both.AsX(), other)
		VMOVD(other, least.As32())
		CMPL(least.As32(), mask)
		CMOVQHI(zero, least)
		MOVL(least.As32(), Mem{Base: out, Index: i, Scale: 4})
		prefetchItem(items, size, least)
	})
	VZEROUPPER()
	RET()
}

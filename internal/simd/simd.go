// Package simd holds the routines that have an assembly form, a package for each job.
package simd

//go:generate go run -C asm . -pkg step -out ../step/avx2_amd64.s -stubs ../step/avx2_amd64.go
//go:generate go run -C asm . -pkg probe -out ../probe/avx2_amd64.s -stubs ../probe/avx2_amd64.go
//go:generate go run -C asm . -pkg argmax -out ../argmax/avx2_amd64.s -stubs ../argmax/avx2_amd64.go
//go:generate go run -C asm . -pkg messages -out ../messages/avx2_amd64.s -stubs ../messages/avx2_amd64.go

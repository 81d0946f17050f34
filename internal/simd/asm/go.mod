module github.com/vida-life/vida/internal/simd/asm

go 1.26.0

package files

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Stat describes a file, and returns nil if there is none.
func Stat(path string) fs.FileInfo {
	info, _ := os.Stat(path)
	return info
}

// StatStream describes the file behind a stream. It returns nil if there is none.
func StatStream(stream any) fs.FileInfo {
	handle, ok := stream.(*os.File)
	if !ok {
		return nil
	}
	info, _ := handle.Stat() // nil for a stream that is closed
	return info
}

// Absent reports whether there is no file at a path, or cannot be, as with one that is too long.
func Absent(path string) bool {
	_, err := os.Lstat(path)
	return err != nil && !errors.Is(err, fs.ErrPermission)
}

// SameRegular reports whether a and b, which may be nil, describe one regular file.
func SameRegular(a, b fs.FileInfo) bool { return os.SameFile(a, b) && a.Mode().IsRegular() }

// SamePlace reports whether two paths lead to one regular file, which need not exist yet.
func SamePlace(a, b string) bool {
	if info := Stat(a); info != nil {
		return SameRegular(info, Stat(b))
	}
	a, _ = followLinks(a)
	b, _ = followLinks(b)
	return filepath.Base(a) == filepath.Base(b) && os.SameFile(Stat(filepath.Dir(a)), Stat(filepath.Dir(b)))
}

// followLinks returns the path that symbolic links lead to, whether or not a file is there yet.
// It stops at one that stands for an open file descriptor, such as /dev/fd/3.
func followLinks(path string) (target string, isDescriptor bool) {
	const mostLinks = 40 // as in Linux
	for range mostLinks {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(cmp.Or(folder, ".")); err == nil {
			folder = resolved
			path = filepath.Join(folder, name)
		}
		if holdsDescriptors(folder) {
			return path, true
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = link
		if !filepath.IsAbs(link) { // filepath.Join would resolve ".." by its spelling, and not through links
			path = folder + string(filepath.Separator) + link
		}
	}
	return path, false
}

// holdsDescriptors reports whether the entries of a folder stand for open file descriptors.
func holdsDescriptors(folder string) bool {
	inProc := strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
	return inProc || folder == "/dev/fd"
}

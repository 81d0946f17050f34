package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"path"
	"slices"
	"time"
)

// archive returns a .zip for Windows and a .tar.gz for the others. Either unpacks into one folder of its own name.
func archive(r release, t target, c contents) (file, error) {
	name := "vida_" + r.number() + "_" + t.system + "_" + t.processor
	members := append(slices.Clone(c.programs), file{"LICENSE", plainMode, c.notices})
	members = append(members, c.docs...)
	for _, script := range c.completions {
		members = append(members, file{"completions/" + script.name, plainMode, script.data})
	}
	if t.system == "windows" {
		data, err := zipped(below(name, members...), r.time)
		return file{name + ".zip", plainMode, data}, err
	}
	members = append(members, below("man/man1", c.manPages...)...)
	data, err := tarred(below(name, members...), r.time)
	if err != nil {
		return file{}, err
	}
	return gzipped(file{name + ".tar", plainMode, data})
}

// below returns files as they are named once in a folder.
func below(folder string, files ...file) []file {
	moved := make([]file, len(files))
	for i, f := range files {
		moved[i] = file{path.Join(folder, f.name), f.mode, f.data}
	}
	return moved
}

func tarred(files []file, date time.Time) ([]byte, error) {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: date}
		if err := w.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}

func zipped(files []file, date time.Time) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: date}
		header.SetMode(f.mode)
		member, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := member.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}

// gzipped returns a file compressed, with ".gz" after its name.
func gzipped(f file) (file, error) {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := w.Write(f.data); err != nil {
		return file{}, err
	}
	err := w.Close()
	return file{f.name + ".gz", f.mode, out.Bytes()}, err
}

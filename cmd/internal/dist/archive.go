package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// archive builds one platform's archive: a folder with the program, its
// licences, and the manual with its proxy configurations.
func archive(p platform, version string) (name string, content []byte, err error) {
	stage, err := os.MkdirTemp("", "gridroom-dist-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)

	name = fmt.Sprintf("gridroom_%s_%s_%s", version, p.os, p.arch)
	folder := filepath.Join(stage, name)
	if err := build(p, version, folder); err != nil {
		return "", nil, err
	}
	if err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")); err != nil {
		return "", nil, err
	}

	extension, pack := ".tar.gz", packTar
	if p.os == "windows" {
		extension, pack = ".zip", packZip
	}
	var packed bytes.Buffer
	err = pack(&packed, os.DirFS(stage))
	return name + extension, packed.Bytes(), err
}

func packZip(w io.Writer, files fs.FS) error {
	writer := zip.NewWriter(w)
	return errors.Join(writer.AddFS(files), writer.Close())
}

func packTar(w io.Writer, files fs.FS) error {
	compressor := gzip.NewWriter(w)
	writer := tar.NewWriter(compressor)
	return errors.Join(writer.AddFS(files), writer.Close(), compressor.Close())
}

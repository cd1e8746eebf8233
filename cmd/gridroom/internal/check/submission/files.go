package submission

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// What one submission may hold.
const (
	maxFiles = 1000
	maxBytes = 200 << 20
)

var errTooLarge = fmt.Errorf("it has more than %d files or %d MiB", maxFiles, maxBytes>>20)

// listFolder has the ordinary files in a folder and below, by their paths from it. It
// leaves out links, through which a student could have root read any file for them.
func listFolder(dir string) (files []string, err error) {
	var size int64
	err = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "__MACOSX"):
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		size += info.Size()
		files = append(files, filepath.FromSlash(path))
		if len(files) > maxFiles || size > maxBytes {
			return errTooLarge
		}
		return nil
	})
	return files, err
}

// contents are the folder to copy a submission from, and the files to take from it.
//
// A file takes with it the rest of a folder that no other student shares, since it may
// need a header or a module from there. From a shared folder it takes only its companions.
func (s *Submission) contents() (dir string, files []string, err error) {
	if s.Path == "" {
		return ".", s.companionsIn("."), nil
	}
	link, err := os.Lstat(filepath.Clean(s.Path))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil, fmt.Errorf("there is no file or folder %s", s.Path)
	}
	if err == nil && link.Mode()&fs.ModeSymlink != 0 && s.named && s.recipe.Isolate {
		return "", nil, fmt.Errorf("%s is a link, which could lead to anybody's file; name the file itself", s.Path)
	}
	info, err := os.Stat(s.Path)
	switch {
	case err != nil:
		return "", nil, err
	case info.IsDir():
		files, err = listFolder(s.Path)
		return s.Path, files, err
	case !info.Mode().IsRegular():
		return "", nil, fmt.Errorf("%s is not an ordinary file", s.Path)
	case info.Size() > maxBytes:
		return "", nil, errTooLarge
	}
	dir, name := filepath.Dir(s.Path), filepath.Base(s.Path)
	// A program that the course's script has built may lie among the course's own files.
	if (s.named || isScript(name)) && s.hasFolderToItself(dir) {
		files, err = listFolder(dir)
	}
	if files == nil || err != nil {
		files = s.companionsIn(dir)
	}
	if !slices.Contains(files, name) {
		files = append(files, name)
	}
	return dir, files, nil
}

// hasFolderToItself reports whether a folder is one student's. One that holds another
// submission is not; nor is a folder of programs or of temporary files; nor the one
// that the teacher is working in.
func (s *Submission) hasFolderToItself(dir string) bool {
	shared := slices.Concat(s.others, filepath.SplitList(os.Getenv("PATH")), []string{os.TempDir(), "."})
	if home, err := os.UserHomeDir(); err == nil {
		shared = append(shared, home)
	}
	return !slices.ContainsFunc(shared, func(path string) bool { return path != "" && isWithin(path, dir) })
}

func isWithin(path, dir string) bool {
	relative, err := filepath.Rel(absolute(dir), absolute(path))
	return err == nil && (relative == "." || filepath.IsLocal(relative))
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// companionsIn are the files of a shared folder that a submission may need. In a class
// those are only headers, since any other file may be another student's.
func (s *Submission) companionsIn(dir string) (files []string) {
	extensions := []string{".txt"}
	switch {
	case s.named:
		extensions = []string{".h", ".hpp"}
	case s.Path == "":
		extensions = append(extensions, ".class", ".jar", ".py")
	case isScript(s.Path):
		extensions = append(extensions, strings.ToLower(filepath.Ext(s.Path)))
	}
	entries, _ := os.ReadDir(dir) // A folder that cannot be listed has none to give.
	for _, entry := range entries {
		if entry.Type().IsRegular() && slices.Contains(extensions, strings.ToLower(filepath.Ext(entry.Name()))) {
			files = append(files, entry.Name())
		}
	}
	return files
}

// hashOf is a file's SHA-256. A folder's is that of what sha256sum prints for its files,
// in the order of their names. It is empty for anything that cannot be read.
func hashOf(path string) string {
	info, err := os.Stat(path)
	hash := sha256.New()
	switch {
	case err != nil:
	case info.IsDir():
		var files []string
		files, err = listFolder(path)
		slices.Sort(files)
		for _, name := range files {
			fmt.Fprintf(hash, "%s  %s\n", hashOf(filepath.Join(path, name)), filepath.ToSlash(name))
		}
	case info.Mode().IsRegular():
		err = readInto(hash, path)
	default:
		return ""
	}
	if err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func readInto(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

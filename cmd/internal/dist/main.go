// Command dist builds gridroom's release archives. It runs in the module's root.
package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/alecthomas/kong"
)

type options struct {
	Version   string   `default:"dev" help:"What 'gridroom version' prints."`
	Out       string   `default:"dist" help:"The folder for the archives and SHA256SUMS."`
	Platforms []string `placeholder:"OS/ARCH" help:"What to build for."`
	Unpacked  string   `placeholder:"DIR" help:"Make no archives: put the program for this machine and its licences in DIR."`
}

func main() {
	var o options
	command := kong.Parse(&o)
	if o.Unpacked != "" {
		command.FatalIfErrorf(build(platform{runtime.GOOS, runtime.GOARCH}, o.Version, o.Unpacked))
		return
	}
	command.FatalIfErrorf(o.release())
}

func (o options) release() error {
	if err := os.MkdirAll(o.Out, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, text := range o.Platforms {
		goos, goarch, ok := strings.Cut(text, "/")
		if !ok {
			return fmt.Errorf("%q is not a platform such as linux/amd64", text)
		}
		name, content, err := archive(platform{goos, goarch}, o.Version)
		if err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
		path := filepath.Join(o.Out, name)
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
		fmt.Println(path)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
	}
	return os.WriteFile(filepath.Join(o.Out, "SHA256SUMS"), sums, 0o644)
}

const mainPackage = "./cmd/gridroom"

type platform struct{ os, arch string }

// goTool runs the go command for the platform. Without cgo, the program is static.
func (p platform) goTool(args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch)
	command.Stderr = os.Stderr
	return command.Output()
}

// build puts the program, LICENSE and NOTICE in dir.
func build(p platform, version, dir string) error {
	// Given a folder, go build makes it and names the program as the platform does.
	_, err := p.goTool("build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", dir+"/", mainPackage)
	if err != nil {
		return err
	}
	notice, err := notices(p)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "NOTICE"), notice, 0o644); err != nil {
		return err
	}
	licence, err := os.ReadFile("LICENSE")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "LICENSE"), licence, 0o644)
}

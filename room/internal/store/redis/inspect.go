package redis

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"syscall"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"gridroom/room/internal/store"
)

const (
	oldestMajorVersion = 7
	startPause         = 250 * time.Millisecond
)

// aclAdvice ends every message about missing rights.
const aclAdvice = " (docs/storage.md lists the ACL rules that gridroom needs)"

const protectedMode = "in protected mode, and refuses other machines until it has a password (set requirepass, and put that in the URL)"

// inspect refuses a Redis that cannot hold rooms or may lose them. One that only refuses
// writes for now is accepted: rooms can still be watched, backed up and deleted.
func (s *redisStore) inspect(ctx context.Context, config Config) error {
	if err := s.awaitFit(ctx, config.Mode); err != nil || config.ReadOnly {
		return err
	}
	if err := s.guard.admit(ctx); err != nil {
		return err
	}
	err := s.Ping(ctx)
	if goredis.IsPermissionError(err) {
		return err
	}
	if err != nil {
		s.options.Log.Warn("Redis takes no writes; rooms are paused until it does", "error", err)
	}
	if err := s.news.beat(ctx); goredis.IsPermissionError(err) {
		s.options.Log.Warn("the Redis user may not publish, so moves will reach other nodes seconds late", "grant", "&"+s.prefix+"*")
	}
	return nil
}

// awaitFit gives a Redis that is still starting until ctx ends.
func (s *redisStore) awaitFit(ctx context.Context, mode string) error {
	for {
		err := s.checkFit(ctx, mode)
		_, moved := goredis.IsMovedError(err)
		_, asked := goredis.IsAskError(err)
		if !moved && !asked && !goredis.IsLoadingError(err) && !goredis.IsClusterDownError(err) {
			return err
		}
		s.servers.refresh()
		if sleep(ctx, startPause); ctx.Err() != nil {
			return err
		}
	}
}

func (s *redisStore) checkFit(ctx context.Context, mode string) error {
	masters, err := s.servers.masters(ctx)
	if err != nil {
		return err
	}
	for _, master := range masters {
		if err := checkKind(ctx, master, mode); err != nil {
			return err
		}
	}
	if err := s.checkFormat(ctx); err != nil {
		return err
	}
	return s.checkRights(ctx)
}

func readInfo(ctx context.Context, server *goredis.Client) (map[string]string, error) {
	text, err := server.Info(ctx).Result()
	info := map[string]string{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		info[name] = value
	}
	return info, err
}

func checkKind(ctx context.Context, server *goredis.Client, mode string) error {
	info, err := readInfo(ctx, server)
	if err != nil && !goredis.IsPermissionError(err) && !goredis.HasErrorPrefix(err, "unknown command") {
		return err
	}
	majorText, _, _ := strings.Cut(info["redis_version"], ".")
	if major, err := strconv.Atoi(majorText); err == nil && major < oldestMajorVersion {
		return fmt.Errorf("it is version %s, and gridroom needs %d or later", info["redis_version"], oldestMajorVersion)
	}
	actual := cmp.Or(info["redis_mode"], info["server_mode"])
	if mode == modeStandalone && (actual == modeSentinel || actual == modeCluster) {
		return fmt.Errorf("it runs in %s mode, so set --redis-mode %s", actual, actual)
	}
	return nil
}

// checkFormat reads the version of the whole layout, and marks a new store.
func (s *redisStore) checkFormat(ctx context.Context) error {
	key := s.prefix + "format"
	server, err := s.servers.master(ctx, key, "")
	if err != nil {
		return err
	}
	text, err := server.Get(ctx, key).Result()
	if errors.Is(err, goredis.Nil) {
		// Each room has a version too, so the mark can wait if Redis is full.
		server.SetNX(ctx, key, store.Format, 0)
		return nil
	}
	if err != nil && !goredis.HasErrorPrefix(err, "WRONGTYPE") {
		return err
	}
	format, err := strconv.Atoi(text)
	if err != nil {
		return fmt.Errorf("its key %s is not gridroom's: choose another --redis-prefix", key)
	}
	if format > store.Format {
		return fmt.Errorf("%w: format %d, and this version reads format %d", store.ErrNewerFormat, format, store.Format)
	}
	return nil
}

func (s *redisStore) checkRights(ctx context.Context) error {
	got, err := s.run(ctx, call{script: rightsScript, keys: s.roomKeys("0")[:1]})
	if err != nil || !got.more() {
		return err
	}
	var denied []string
	for got.more() {
		denied = append(denied, got.text())
	}
	return errors.New("the user may not run " + strings.Join(denied, ", ") + aclAdvice)
}

// explain turns a failure at start into one line that says what to look at.
func explain(err error, mode string) error {
	if errors.Is(err, store.ErrNewerFormat) {
		return err
	}
	// A server that does not know a command quotes its arguments, which for a
	// login include the password.
	text, _, _ := strings.Cut(err.Error(), ", with args")
	text = strings.NewReplacer("\r", "", "\n", "; ", "redis: ", "").Replace(text)
	var untrusted *tls.CertificateVerificationError
	switch {
	case mode == modeSentinel && errors.Is(err, goredis.Nil):
		text = "the Sentinels know no master of that name"
	case goredis.IsAuthError(err) && mode == modeSentinel:
		text += " (user:password@ in the URL is for the Sentinels, and ?username=&password= for the master)"
	case goredis.IsAuthError(err):
		text += " (check the user and password in the URL)"
	case goredis.IsPermissionError(err):
		text += aclAdvice
	case strings.Contains(text, "cluster support disabled"), strings.Contains(text, "unknown command 'sentinel'"):
		text += " (check --redis-mode)"
	case errors.As(err, &untrusted):
		text += " (give the certificate's authority with --redis-ca)"
	case strings.Contains(text, "DENIED"):
		text = "it is " + protectedMode
	case errors.Is(err, io.EOF), errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE):
		text = "it closed the connection: either it expects TLS, which needs rediss://, or it is " + protectedMode
	case errors.Is(err, context.DeadlineExceeded):
		text = "it did not answer in time (check the address; a server without TLS needs redis://)"
	}
	return errors.New(text)
}

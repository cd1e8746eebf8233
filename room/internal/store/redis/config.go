package redis

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// Config says which Redis to use, and how.
type Config struct {
	// URL is in go-redis's form for the mode. It may hold passwords.
	URL string
	// Mode is standalone (the default), sentinel or cluster.
	Mode string
	// Prefix begins every key and channel. The default is "gridroom:".
	Prefix string
	// WaitReplicas is how many replicas must hold a write before it counts. If it is nil, the guard works that out.
	WaitReplicas *int
	// AcceptLoss allows a Redis whose settings can lose a write that it has confirmed.
	AcceptLoss bool
	// CAFile holds the PEM certificates to trust in place of the system's.
	CAFile string
	// ReadOnly is for a command that only reads. It may be looking at an earlier release's live store,
	// so it sweeps nothing, and it is the way out of an unsafe Redis, so it takes any.
	ReadOnly bool
}

const (
	modeStandalone = "standalone"
	modeSentinel   = "sentinel"
	modeCluster    = "cluster"

	defaultPrefix = "gridroom:"

	// A URL may set these three. The pool is wide so that many rooms can share one
	// sync of Redis's log. Sentinel is asked within a dial, so a dial must outlast
	// a read from a Sentinel that hangs.
	defaultPoolSize    = 64
	defaultReadTimeout = 2 * time.Second
	defaultDialTimeout = 4 * time.Second

	// resp2 spares each reply the check for push messages, which we do not use.
	resp2     = 2
	noRetries = -1
	// sharedPool has pipelines use the main pool, in place of a small one.
	sharedPool = -1
)

// servers makes the clients, which do not connect yet.
func (c Config) servers() (*servers, error) {
	switch {
	case strings.ContainsAny(c.Prefix, "{}"):
		return nil, errors.New("the Redis key prefix may not hold { or }")
	case c.WaitReplicas != nil && *c.WaitReplicas < 0:
		return nil, errors.New("the number of Redis replicas to wait for may not be negative")
	}
	c.URL = encodeLogin(c.URL)
	address, err := c.checkURL()
	if err != nil {
		return nil, err
	}
	switch c.Mode {
	case modeStandalone:
		return c.standalone(address)
	case modeSentinel:
		return c.sentinel(address)
	case modeCluster:
		return c.cluster(address)
	}
	return nil, fmt.Errorf("the Redis mode must be standalone, sentinel or cluster, not %.20q", c.Mode)
}

var (
	login = regexp.MustCompile(`^\w+://[^/?#]*@`)
	// plainInLogin matches what a URL's login may not hold, yet can only mean itself.
	plainInLogin = regexp.MustCompile(`[^\w\-.~!$&'()*+,;=:%@/]`)
)

// encodeLogin lets a password be pasted into a URL as it is, wherever that is unambiguous.
func encodeLogin(address string) string {
	return login.ReplaceAllStringFunc(address, func(start string) string {
		return plainInLogin.ReplaceAllStringFunc(start, url.PathEscape)
	})
}

var databasePath = regexp.MustCompile(`^(/\d{0,9})?$`)

// checkURL never quotes the URL: in a malformed one, any part may be the password.
func (c Config) checkURL() (*url.URL, error) {
	scheme, rest, _ := strings.Cut(c.URL, "://")
	isSocket := scheme == "unix" && c.Mode == modeStandalone
	if scheme != "redis" && scheme != "rediss" && !isSocket {
		return nil, errors.New("the Redis URL must begin with redis://, or rediss:// for TLS")
	}
	end := strings.IndexAny(rest, "/?#")
	address, err := url.Parse(c.URL)
	if err == nil {
		_, err = url.ParseQuery(address.RawQuery)
	}
	switch {
	case err != nil, strings.Contains(rest, "#"), end >= 0 && strings.Contains(rest[end:], "@"):
		return nil, errors.New("the Redis URL is malformed: expected redis://user:password@host:port, with any of @ / ? # % & + ; " +
			"in a password percent-encoded")
	case isSocket:
	case address.Hostname() == "":
		return nil, errors.New("the Redis URL names no host")
	case !databasePath.MatchString(address.Path):
		return nil, errors.New("the Redis URL's path must be a database number, such as /0")
	}
	if c.CAFile != "" && scheme != "rediss" {
		return nil, errors.New("a CA file is given, but the Redis URL does not begin with rediss://")
	}
	return address, nil
}

// badOption keeps go-redis's reason only if that cannot be part of a password.
func (c Config) badOption(address *url.URL, err error) error {
	message := "the Redis URL has an option that is wrong or unknown in " + c.Mode + " mode"
	if c.Mode != modeSentinel && address.Query().Has("master_name") {
		return errors.New("the Redis URL has a master_name, so set --redis-mode sentinel")
	}
	if strings.Contains(strings.ToLower(address.RawQuery), "pass") {
		return errors.New(message)
	}
	return fmt.Errorf("%s: %s", message, strings.TrimPrefix(err.Error(), "redis: "))
}

func (c Config) trust(config *tls.Config) error {
	if c.CAFile == "" {
		return nil
	}
	certificates, err := os.ReadFile(c.CAFile)
	if err != nil {
		return fmt.Errorf("cannot read the Redis CA file: %w", err)
	}
	config.RootCAs = x509.NewCertPool()
	if !config.RootCAs.AppendCertsFromPEM(certificates) {
		return fmt.Errorf("the Redis CA file %s holds no PEM certificate", c.CAFile)
	}
	return nil
}

func (c Config) standalone(address *url.URL) (*servers, error) {
	o, err := goredis.ParseURL(c.URL)
	if err != nil {
		return nil, c.badOption(address, err)
	}
	if err := c.trust(o.TLSConfig); err != nil {
		return nil, err
	}
	setDefaults(&o.PoolSize, &o.ReadTimeout, &o.DialTimeout)
	o.Protocol, o.MaxRetries, o.DialerRetries, o.PipelinePoolSize = resp2, noRetries, 1, sharedPool
	o.ContextTimeoutEnabled, o.DisableIdentity = true, true
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return &servers{single: goredis.NewClient(o), direct: *o, name: "Redis at " + o.Addr, database: o.DB}, nil
}

func (c Config) sentinel(address *url.URL) (*servers, error) {
	o, err := goredis.ParseFailoverURL(c.URL)
	switch {
	case err != nil:
		return nil, c.badOption(address, err)
	case o.MasterName == "":
		return nil, errors.New("in sentinel mode the Redis URL needs ?master_name=NAME")
	case o.ReplicaOnly || o.RouteByLatency || o.RouteRandomly:
		return nil, errReplicaReads
	}
	if err := c.trust(o.TLSConfig); err != nil {
		return nil, err
	}
	setDefaults(&o.PoolSize, &o.ReadTimeout, &o.DialTimeout)
	o.Protocol, o.MaxRetries, o.DialerRetries, o.PipelinePoolSize = resp2, noRetries, 1, sharedPool
	o.ContextTimeoutEnabled, o.DisableIdentity = true, true
	name := fmt.Sprintf("the Redis master %q through the Sentinels at %s", o.MasterName, strings.Join(o.SentinelAddrs, ", "))
	direct := directOptions(o.Username, o.Password, o.TLSConfig, o.ReadTimeout)
	watchers := &sentinels{masterName: o.MasterName, user: o.SentinelUsername}
	for _, address := range o.SentinelAddrs {
		options := directOptions(o.SentinelUsername, o.SentinelPassword, o.TLSConfig, o.ReadTimeout)
		options.Addr = address
		watchers.clients = append(watchers.clients, goredis.NewSentinelClient(&options))
	}
	return &servers{single: goredis.NewFailoverClient(o), sentinels: watchers, direct: direct, name: name, database: o.DB}, nil
}

func (c Config) cluster(address *url.URL) (*servers, error) {
	o, err := goredis.ParseClusterURL(c.URL)
	switch {
	case err != nil:
		return nil, c.badOption(address, err)
	case strings.Trim(address.Path, "/0") != "":
		return nil, errors.New("a Redis Cluster has only database 0: use a key prefix instead")
	case o.ReadOnly || o.RouteByLatency || o.RouteRandomly:
		return nil, errReplicaReads
	}
	if err := c.trust(o.TLSConfig); err != nil {
		return nil, err
	}
	setDefaults(&o.PoolSize, &o.ReadTimeout, &o.DialTimeout)
	o.Protocol, o.MaxRetries, o.DialerRetries, o.PipelinePoolSize = resp2, noRetries, 1, sharedPool
	o.ContextTimeoutEnabled, o.DisableIdentity = true, true
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	direct := directOptions(o.Username, o.Password, o.TLSConfig, o.ReadTimeout)
	return &servers{cluster: goredis.NewClusterClient(o), direct: direct, name: "the Redis Cluster at " + strings.Join(o.Addrs, ", ")}, nil
}

// directOptions are for asking one server about the topology or itself. That is safe to do
// twice, and may have to be, because Sentinel closes a replica's connections as it promotes it.
func directOptions(user, password string, secure *tls.Config, timeout time.Duration) goredis.Options {
	return goredis.Options{
		Username: user, Password: password, TLSConfig: secure, ReadTimeout: timeout, DialTimeout: replicaWait(timeout),
		Protocol: resp2, MaxRetries: 1, DialerRetries: 1, PoolSize: defaultPoolSize, PipelinePoolSize: sharedPool,
		ContextTimeoutEnabled: true, DisableIdentity: true,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	}
}

var errReplicaReads = errors.New("the Redis URL asks to read from replicas, and gridroom must read from the master")

func setDefaults(poolSize *int, readTimeout, dialTimeout *time.Duration) {
	*poolSize = cmp.Or(*poolSize, defaultPoolSize)
	*readTimeout = cmp.Or(*readTimeout, defaultReadTimeout)
	*dialTimeout = cmp.Or(*dialTimeout, defaultDialTimeout)
}

package room

import (
	"context"
	"time"
)

const watchInterval = 5 * time.Second

func (n *Node) keepWatch() {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			n.lookAround()
		case <-n.background.Done():
			return
		}
	}
}

func (n *Node) lookAround() {
	n.stalls.tick(time.Now())
	n.measureUsage()
}

// measureUsage keeps the last figures while the store is away, when nothing
// can be added anyway.
func (n *Node) measureUsage() {
	ctx, cancel := context.WithTimeout(n.background, storeTimeout)
	defer cancel()
	if usage, err := n.store.Usage(ctx); err == nil {
		n.storedRooms.Store(int64(usage.Rooms))
		n.storedBytes.Store(usage.Bytes)
		n.metrics.storedRooms.Set(float64(usage.Rooms))
		n.metrics.storedBytes.Set(float64(usage.Bytes))
	}
}

// hasSpace keeps the last tenth of the stored bytes for the rooms that exist.
func (n *Node) hasSpace(rooms int) bool {
	maxRooms, maxBytes := int64(n.config.MaxRooms), n.config.MaxStoredBytes
	return (maxRooms == 0 || n.storedRooms.Load()+int64(rooms) <= maxRooms) &&
		(maxBytes == 0 || n.storedBytes.Load() < maxBytes-maxBytes/10)
}

func (n *Node) storageFull() bool {
	return n.config.MaxStoredBytes > 0 && n.storedBytes.Load() >= n.config.MaxStoredBytes
}

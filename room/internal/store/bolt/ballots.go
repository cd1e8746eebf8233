package bolt

import (
	"encoding/binary"

	"gridroom/room/internal/store"
)

// This file holds a room's ballots and receipts, which are not in its log.

func (r *room) findReceipts(keys []string) (found []store.Receipt, err error) {
	if len(keys) == 0 {
		return nil, nil
	}
	receipts := r.part(receiptsBucket)
	for _, key := range keys {
		sealed := receipts.Get([]byte(key))
		if sealed == nil {
			continue
		}
		seq, intact := unseal(sealed)
		if !intact {
			return nil, damaged("a receipt fails its checksum")
		}
		found = append(found, store.Receipt{Key: key, Seq: binary.BigEndian.Uint64(seq)})
	}
	return found, nil
}

// addReceipts keeps the first receipt for a key: that answer has been given.
func (r *room) addReceipts(added []store.Receipt) error {
	for _, receipt := range added {
		receipts, order, key := r.part(receiptsBucket), r.part(orderBucket), []byte(receipt.Key)
		if receipts.Get(key) != nil {
			continue
		}
		place, err := order.NextSequence()
		if err != nil {
			return err
		}
		if err := receipts.Put(key, seal(number(receipt.Seq))); err != nil {
			return err
		}
		if err := order.Put(number(place), key); err != nil {
			return err
		}
		if place <= store.MaxReceipts {
			continue
		}
		oldest := number(place - store.MaxReceipts)
		if err := receipts.Delete(order.Get(oldest)); err != nil {
			return err
		}
		if err := order.Delete(oldest); err != nil {
			return err
		}
	}
	return nil
}

func (r *room) allReceipts() ([]store.Receipt, error) {
	var keys []string
	cursor := r.part(orderBucket).Cursor()
	for place, key := cursor.First(); place != nil; place, key = cursor.Next() {
		keys = append(keys, string(key))
	}
	return r.findReceipts(keys)
}

func (r *room) ballots() (store.BallotBox, error) {
	box := store.BallotBox{Poll: r.Poll, Version: r.BallotVersion, Votes: map[string]string{}}
	err := r.part(ballotsBucket).ForEach(func(member, sealed []byte) error {
		choice, intact := unseal(sealed)
		if !intact {
			return damaged("a ballot fails its checksum")
		}
		box.Votes[string(member)] = string(choice)
		return nil
	})
	return box, err
}

func (r *room) addBallots(poll uint64, votes map[string]string) error {
	if poll != r.Poll {
		r.Poll = poll
		if err := r.bucket.DeleteBucket(ballotsBucket); err != nil {
			return err
		}
		if _, err := r.bucket.CreateBucket(ballotsBucket); err != nil {
			return err
		}
	}
	ballots := r.part(ballotsBucket)
	for member, choice := range votes {
		if err := ballots.Put([]byte(member), seal([]byte(choice))); err != nil {
			return err
		}
	}
	return nil
}

package room

import (
	"gridroom/room/internal/wire"
	"gridroom/room/protocol"
)

// These are the values of the messages that a Conn is sent, besides protocol.Refusal.
type (
	// Welcome tells a client who it is.
	Welcome = wire.Welcome
	// Ack says that a request is stored.
	Ack = wire.Ack
	// Outlook tells an editor whether the board can still be won.
	Outlook = wire.Outlook
	// You is what is true of one member alone.
	You = wire.You
	// Pointer marks a cell, or none.
	Pointer = wire.Pointer
	// Heartbeat breaks a silence.
	Heartbeat = wire.Heartbeat
	// Boards shows a host the breakout rooms that have changed.
	Boards = wire.Boards
	// Board is one breakout room.
	Board = wire.Board
)

// Encode makes a message of one of those values.
func Encode(value wire.Message) *protocol.Message { return wire.Encode(value) }

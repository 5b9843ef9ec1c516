// SPDX-License-Identifier: Apache-2.0

// Plays a short timed game through chess-arbiter.
package main

//go:generate sh -c "protoc -I ../../proto --go_out=module=chessarbiter:. --go-grpc_out=module=chessarbiter:. ../../proto/chessarbiter/v1/*.proto"

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	pb "chessarbiter/v1"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"
)

// withDeadline bounds a call and all its retries.
func withDeadline(ctx context.Context, method string, request, reply any,
	conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return invoke(ctx, method, request, reply, conn, options...)
}

func play(ctx context.Context, arbiter pb.ArbiterServiceClient) error {
	started, err := arbiter.NewGame(ctx, &pb.NewGameRequest{TimeControl: &pb.TimeControl{
		Initial:   durationpb.New(3 * time.Minute),
		Increment: durationpb.New(2 * time.Second),
	}})
	if err != nil {
		return err
	}
	game := started.GetGame()

	for _, move := range []string{"f3", "e5", "Ke3", "g4", "Qh4"} {
		reply, err := arbiter.ApplyMove(ctx, &pb.ApplyMoveRequest{
			Game: game,
			Move: move,
			Time: &pb.ApplyMoveRequest_Elapsed{Elapsed: durationpb.New(5 * time.Second)},
		})
		if err != nil {
			return err
		}
		game = reply.GetGame() // The one value to store, also after a rejection.
		if rejection := reply.GetRejection(); rejection != nil {
			// A player's mistake is an answer.
			fmt.Printf("%s refused, %s: %s\n", move, rejection.GetReason(), rejection.GetMessage())
		} else {
			fmt.Printf("%s played\n", reply.GetMove().GetSan())
		}
	}

	left := game.GetClock().GetWhiteRemaining().GetSeconds()
	fmt.Printf("%s, White has %d s left\n", game.GetOutcome().GetTermination(), left)
	return nil
}

func sendABrokenGame(ctx context.Context, arbiter pb.ArbiterServiceClient) error {
	request := &pb.ApplyMoveRequest{Game: &pb.Game{Fen: "not a position"}, Move: "e4"}
	_, err := arbiter.ApplyMove(ctx, request)
	// A caller's mistake is an error that names the field.
	if status.Code(err) != codes.InvalidArgument {
		return err
	}
	fmt.Printf("bad request: %s\n", status.Convert(err).Message())
	return nil
}

func run(ctx context.Context, target string) error {
	// Round-robin balancing and the retry policy.
	serviceConfig, err := os.ReadFile("../service-config.json")
	if err != nil {
		return err
	}
	// Dial and WithInsecure work in every grpc-go 1.x; since 1.63, prefer NewClient.
	// Without the dns scheme, Dial would use only one of the name's addresses.
	conn, err := grpc.Dial("dns:///"+target,
		grpc.WithInsecure(),
		grpc.WithDefaultServiceConfig(string(serviceConfig)),
		grpc.WithUnaryInterceptor(withDeadline))
	if err != nil {
		return err
	}
	defer conn.Close()

	arbiter := pb.NewArbiterServiceClient(conn)
	if err := play(ctx, arbiter); err != nil {
		return err
	}
	return sendABrokenGame(ctx, arbiter)
}

func main() {
	target := "127.0.0.1:50051"
	if len(os.Args) > 1 {
		target = os.Args[1]
	}
	if err := run(context.Background(), target); err != nil {
		log.Fatal(err)
	}
}

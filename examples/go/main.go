// SPDX-License-Identifier: Apache-2.0

// Plays a short timed game through chess-arbiter.
package main

//go:generate sh -c "protoc -I ../../proto --go_out=module=chessarbiter:. --go-grpc_out=module=chessarbiter:. ../../proto/chessarbiter/v1/*.proto"

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	pb "chessarbiter/v1"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/resolver"
	"google.golang.org/grpc/resolver/manual"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"
)

// gRPC retries only a request that fits this. The server takes up to 4 MiB.
const retryBufferBytes = 5 << 20

// By default, gRPC waits ever longer between tries to connect, up to two minutes.
var reconnectSoon = grpc.ConnectParams{
	Backoff: backoff.Config{
		BaseDelay:  250 * time.Millisecond,
		MaxDelay:   250 * time.Millisecond,
		Multiplier: 1,
		Jitter:     0.2,
	},
	// gRPC's default. Left out, a try would get no longer than the delay.
	MinConnectTimeout: 20 * time.Second,
}

// withDeadline bounds a call and all its retries.
func withDeadline(ctx context.Context, method string, request, reply any,
	conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return invoke(ctx, method, request, reply, conn, options...)
}

func play(ctx context.Context, arbiter pb.ArbiterServiceClient) error {
	started, err := arbiter.NewGame(ctx, &pb.NewGameRequest{
		Rules: &pb.Rules{Ruleset: pb.Ruleset_RULESET_FIDE},
		TimeControl: &pb.TimeControl{
			Initial:   durationpb.New(3 * time.Minute),
			Increment: durationpb.New(2 * time.Second),
		},
	})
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

// dial connects to a name, or to a list such as "ipv4:10.0.0.1:50051,10.0.0.2:50051".
// Dial and WithInsecure work in every grpc-go 1.x; since 1.63, prefer NewClient.
func dial(target string, options ...grpc.DialOption) (*grpc.ClientConn, error) {
	if !strings.HasPrefix(target, "ipv4:") {
		// Without the dns scheme, Dial would use only one of the name's addresses.
		return grpc.Dial("dns:///"+target, options...)
	}
	var state resolver.State
	for _, address := range strings.Split(strings.TrimPrefix(target, "ipv4:"), ",") {
		state.Addresses = append(state.Addresses, resolver.Address{Addr: address})
	}
	replicas := manual.NewBuilderWithScheme("replicas")
	replicas.InitialState(state)
	// The target's path is the authority: the host's name in every call.
	return grpc.Dial("replicas:///chess-arbiter", append(options, grpc.WithResolvers(replicas))...)
}

func run(ctx context.Context, target string) error {
	// Round-robin balancing and the retry policy.
	serviceConfig, err := os.ReadFile("../service-config.json")
	if err != nil {
		return err
	}
	conn, err := dial(target,
		grpc.WithInsecure(),
		grpc.WithConnectParams(reconnectSoon),
		grpc.WithDefaultServiceConfig(string(serviceConfig)),
		grpc.WithDefaultCallOptions(grpc.MaxRetryRPCBufferSize(retryBufferBytes)),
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

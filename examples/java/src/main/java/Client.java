// SPDX-License-Identifier: Apache-2.0

import chessarbiter.v1.ApplyMoveRequest;
import chessarbiter.v1.ApplyMoveResponse;
import chessarbiter.v1.ArbiterServiceGrpc;
import chessarbiter.v1.ArbiterServiceGrpc.ArbiterServiceBlockingStub;
import chessarbiter.v1.Game;
import chessarbiter.v1.NewGameRequest;
import chessarbiter.v1.Rejection;
import chessarbiter.v1.Rules;
import chessarbiter.v1.Ruleset;
import chessarbiter.v1.TimeControl;
import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import com.google.protobuf.Duration;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.NameResolverRegistry;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Plays a short timed game through chess-arbiter. */
public final class Client {
  // gRPC retries only a request that fits this. The server takes up to 4 MiB.
  private static final long RETRY_BUFFER_BYTES = 5 << 20;
  // By default, gRPC waits ever longer between tries to connect, up to two minutes.
  private static final long RECONNECT_MS = 250;

  private final ManagedChannel channel;

  private Client(ManagedChannel channel) {
    this.channel = channel;
  }

  /** A stub for one call: its deadline runs from now, and covers the retries. */
  private ArbiterServiceBlockingStub arbiter() {
    return ArbiterServiceGrpc.newBlockingStub(channel).withDeadlineAfter(10, TimeUnit.SECONDS);
  }

  private static Duration seconds(long seconds) {
    return Duration.newBuilder().setSeconds(seconds).build();
  }

  private void play() {
    var blitz = TimeControl.newBuilder().setInitial(seconds(180)).setIncrement(seconds(2));
    var rules = Rules.newBuilder().setRuleset(Ruleset.RULESET_FIDE);
    var newGame = NewGameRequest.newBuilder().setRules(rules).setTimeControl(blitz);
    Game game = arbiter().newGame(newGame.build()).getGame();

    for (String move : List.of("f3", "e5", "Ke3", "g4", "Qh4")) {
      ApplyMoveRequest request =
          ApplyMoveRequest.newBuilder().setGame(game).setMove(move).setElapsed(seconds(5)).build();
      ApplyMoveResponse reply = arbiter().applyMove(request);
      game = reply.getGame(); // The one value to store, also after a rejection.
      if (reply.hasRejection()) {
        // A player's mistake is an answer.
        Rejection why = reply.getRejection();
        System.out.printf("%s refused, %s: %s%n", move, why.getReason(), why.getMessage());
      } else {
        System.out.printf("%s played%n", reply.getMove().getSan());
      }
    }

    long left = game.getClock().getWhiteRemaining().getSeconds();
    System.out.printf("%s, White has %d s left%n", game.getOutcome().getTermination(), left);
  }

  private void sendBrokenGame() {
    Game broken = Game.newBuilder().setFen("not a position").build();
    try {
      arbiter().applyMove(ApplyMoveRequest.newBuilder().setGame(broken).setMove("e4").build());
    } catch (StatusRuntimeException error) {
      // A caller's mistake is an error that names the field.
      if (error.getStatus().getCode() != Status.Code.INVALID_ARGUMENT) {
        throw error;
      }
      System.out.printf("bad request: %s%n", error.getStatus().getDescription());
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    NameResolverRegistry.getDefaultRegistry().register(new AddressList());
    // Round-robin balancing and the retry policy.
    String json = Files.readString(Path.of("../service-config.json"));
    Map<String, ?> serviceConfig =
        new Gson().fromJson(json, new TypeToken<Map<String, Object>>() {}.getType());
    ManagedChannel channel =
        ManagedChannelBuilder.forTarget(args.length > 0 ? args[0] : "127.0.0.1:50051")
            .usePlaintext()
            .defaultServiceConfig(serviceConfig)
            .enableRetry()
            .perRpcBufferLimit(RETRY_BUFFER_BYTES)
            .build();
    // grpc-java has no setting for that wait. This cuts it short, and leaves a connection alone.
    var reconnector = Executors.newSingleThreadScheduledExecutor();
    reconnector.scheduleWithFixedDelay(
        channel::resetConnectBackoff, RECONNECT_MS, RECONNECT_MS, TimeUnit.MILLISECONDS);
    try {
      Client client = new Client(channel);
      client.play();
      client.sendBrokenGame();
    } finally {
      reconnector.shutdown();
      channel.shutdown().awaitTermination(5, TimeUnit.SECONDS);
    }
  }
}

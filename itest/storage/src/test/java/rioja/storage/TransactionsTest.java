package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rioja.cluster.store.Blob;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.UnknownOutcomeException;
import rioja.cluster.store.Write;

class TransactionsTest extends Rig {
  private static final String PAYLOAD = "the payload";

  private CuttingProxy proxy;
  private Store store;

  @BeforeEach
  void connectThroughAProxy() throws IOException {
    startEtcd(1);
    proxy = own(new CuttingProxy(operator.port()));
    store = connected("a", proxy.settings());
  }

  @Test
  void eachKindOfGuardRefusesWhenItDoesNotHold() {
    assertThat(store.commit(put("/k", "1", Guard.absent("/k")))).isTrue();
    KeyValue first = store.get("/k").orElseThrow();
    assertThat(store.commit(put("/k", "2", new Guard.Holds("/k", "1")))).isTrue();

    assertThat(
            List.of(
                Guard.absent("/k"),
                new Guard.Holds("/k", "1"),
                new Guard.Holds("/missing", ""),
                new Guard.Present("/missing"),
                new Guard.Modified("/k", first.modified()),
                new Guard.Created("/k", first.created() + 1)))
        .noneMatch(guard -> store.commit(put("/k", "3", guard)));
    assertThat(store.commit(put("/k", "4", new Guard.Created("/k", first.created())))).isTrue();
    assertThat(operator.writes("/k")).isEqualTo(3);
  }

  @Test
  void aTransactionWhoseReplyIsLostIsMadeOnceAndReportedAsMade() {
    proxy.atRequest(1, PAYLOAD, CuttingProxy.Link::loseReplies);

    assertThat(store.commit(put("/k", PAYLOAD, Guard.absent("/k")))).isTrue();

    assertThat(proxy.allStruck()).isTrue();
    assertThat(operator.writes("/k")).isEqualTo(1);
  }

  @Test
  void aRequestThatArrivesAfterItWasSentAgainHasNoEffect() throws IOException {
    var slow = new CompletableFuture<CuttingProxy.Link>();
    proxy.atRequest(
        1,
        PAYLOAD,
        link -> {
          link.holdRequest();
          slow.complete(link);
        });
    assertThat(store.commit(put("/k", PAYLOAD))).isTrue();

    String proposals = "etcd_server_proposals_applied_total";
    long applied = operator.metric(proposals);
    slow.join().deliverLate();

    eventually(() -> assertThat(operator.metric(proposals)).isGreaterThan(applied));
    assertThat(operator.writes("/k")).isEqualTo(1);
  }

  @Test
  void anOutcomeThatCannotBeSettledIsCalledUnknownAndLaterCallsAreRefusedOutright() {
    proxy.atRequest(
        1,
        PAYLOAD,
        link -> {
          proxy.refuseConnections();
          link.cut();
        });

    assertThatThrownBy(() -> store.commit(put("/k", PAYLOAD)))
        .isInstanceOf(UnknownOutcomeException.class);
    assertThatThrownBy(() -> store.commit(put("/k", "next")))
        .isExactlyInstanceOf(StoreException.class)
        .hasMessageContaining("start it");
  }

  @Test
  void whatEtcdWouldNotTakeIsRefusedByItsLimitAndTheLargestTransactionFits() {
    assertThatThrownBy(() -> new Transaction(List.of(), puts(129, 1)))
        .hasMessage("a transaction holds at most 120 writes, not 129");
    assertThatThrownBy(() -> put("/k", "x".repeat(2 << 20))).hasMessageContaining("1048576 bytes");

    List<Guard> guards = Collections.nCopies(Transaction.MAX_OPERATIONS, Guard.absent("/g"));
    assertThat(store.commit(new Transaction(guards, puts(Transaction.MAX_OPERATIONS, 8700))))
        .isTrue();
  }

  @Test
  void tenMebibytesAreReadInPagesAtOneRevision() {
    Transaction.split(List.of(), puts(100, 105_000)).forEach(store::commit);
    // Only the request for the second page names the first page's last key.
    proxy.atRequest(1, "/big/007", link -> operator.put("/big/099", "written meanwhile"));

    Snapshot read = store.read("/big/");

    assertThat(proxy.allStruck()).isTrue();
    assertThat(values(read).values()).hasSize(100).allMatch(value -> value.length() == 105_000);
  }

  @Test
  void aReadWhoseRevisionIsCompactedBetweenPagesStartsAgain() {
    Transaction.split(List.of(), puts(600, 1)).forEach(store::commit);
    proxy.atRequest(
        1,
        "/big/511",
        link -> {
          operator.delete("/big/000");
          operator.compact();
        });

    assertThat(store.keys("/big/")).hasSize(599).doesNotContain("/big/000");
  }

  @Test
  void largeContentIsStagedInChunksAndNoticedWhenDamagedOrDeleted() {
    byte[] content = new byte[2 << 20];
    new Random(1).nextBytes(content);

    Blob blob = store.stage("/blobs/", content, List.of()).orElseThrow();
    assertThat(store.commit(put("/pointer", blob.prefix(), blob.present()))).isTrue();
    assertThat(store.load(blob)).contains(content);

    operator.put(blob.chunk(3), operator.list("/blobs/").get(blob.chunk(4)));
    assertThat(store.load(blob)).isEmpty();
    store.commit(new Transaction(List.of(), List.of(new Write.DeleteAll(blob.prefix()))));
    assertThat(store.commit(put("/pointer", blob.prefix(), blob.present()))).isFalse();
    assertThat(store.stage("/blobs/", content, List.of(Guard.absent("/pointer")))).isEmpty();
    assertThat(operator.list("/blobs/")).isEmpty();
  }

  private static List<Write> puts(int count, int length) {
    return IntStream.range(0, count)
        .<Write>mapToObj(i -> new Write.Put("/big/%03d".formatted(i), "x".repeat(length)))
        .toList();
  }
}

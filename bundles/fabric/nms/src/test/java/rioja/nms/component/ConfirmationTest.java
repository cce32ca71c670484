package rioja.nms.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import rioja.cluster.store.StoreException;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.Bridging;
import rioja.fabric.region.Charter;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RouteTables;
import rioja.platform.RefusedException;

class ConfirmationTest {
  private static final ChassisView APPLIED = view(3, 7);

  private final CompletableFuture<Void> flushed = new CompletableFuture<>();

  @Test
  void theAnswerWaitsForTheFlushAndIsGivenIfEtcdHasThisCharterOrALaterOne() {
    CompletableFuture<ChassisView> answer = confirm(() -> Optional.of(view(3, 8)));
    assertThat(answer).isNotDone();

    flushed.complete(null);

    assertThat(answer.join()).isEqualTo(APPLIED);
  }

  @Test
  void aFlushThatWroteNothingIsNoConfirmation() {
    flushed.complete(null);

    assertRefused(confirm(Optional::empty), "has not taken the view");
    assertRefused(confirm(() -> Optional.of(view(3, 6))), "has not taken the view");
    assertRefused(confirm(() -> Optional.of(view(4, 7))), "has not taken the view");
    assertRefused(
        confirm(
            () -> {
              throw new StoreException("no member answers");
            }),
        "no member answers");
  }

  @Test
  void cancellingTheAnswerWithdrawsTheTask() {
    CompletableFuture<ChassisView> applied = new CompletableFuture<>();

    new Confirmation(() -> flushed, name -> Optional.empty()).of(applied).cancel(false);

    assertThat(applied).isCancelled();
  }

  private CompletableFuture<ChassisView> confirm(Supplier<Optional<ChassisView>> stored) {
    return new Confirmation(() -> flushed, name -> stored.get())
        .of(CompletableFuture.completedFuture(APPLIED));
  }

  private static void assertRefused(CompletableFuture<ChassisView> answer, String why) {
    assertThatThrownBy(answer::join)
        .cause()
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(why);
  }

  private static ChassisView view(long term, long version) {
    Charter charter = new Charter(version, List.of(), List.of(), List.of());
    return new ChassisView(
        new ChassisName("c0"),
        new Term(term),
        1,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        RouteTables.EMPTY,
        new Bridging(charter, RemoteRoutes.EMPTY, List.of()));
  }
}

package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rioja.board.LocalBoard;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Store;
import rioja.epoch.Vote;
import rioja.epoch.component.VoteShelf;
import rioja.platform.BoardName;

class VoteShelfTest extends Rig {
  private static final RegionName REGION = new RegionName("north");
  private static final Guard TERM = new Guard.Holds("/term", "1");

  private Store store;
  private VoteShelf active;

  @BeforeEach
  void beginATerm() throws IOException {
    startEtcd(1);
    store = store("shared");
    operator.put("/term", "1");
    active = shelf("ctl0");
  }

  @Test
  void onlyTheActiveBoardSavesAndAnUnreadableVoteIsNeverReplacedByACopy() throws IOException {
    assertThat(active.load(REGION)).isEmpty();
    active.save(vote(REGION, 1), TERM);
    operator.put("/term", "2");

    assertThatThrownBy(() -> active.save(vote(REGION, 2), TERM))
        .hasMessageContaining("no longer the active CNMS");
    assertThat(active.load(REGION)).contains(vote(REGION, 1));
    assertThat(shelf("ctl1").load(REGION)).contains(vote(REGION, 1));

    operator.put(VoteShelf.KEY, "{\"format\":2}");
    assertThatThrownBy(() -> active.load(REGION)).hasMessageContaining("cannot read");
  }

  @Test
  void aStandbyKnowsTheVoteThatEtcdHasLostButNotInAnotherRegion() throws IOException {
    VoteShelf standby = shelf("ctl1");
    own(standby.follow());
    active.save(vote(REGION, 7), TERM);
    eventually(() -> assertThat(home.resolve("ctl1/vote.json")).exists());

    operator.delete(VoteShelf.KEY);
    assertThat(standby.load(REGION)).contains(vote(REGION, 7));
    RegionName south = new RegionName("south");
    assertThat(standby.load(south)).isEmpty();

    // As a restored snapshot would have it.
    active.save(vote(REGION, 3), TERM);
    assertThat(active.load(REGION)).contains(vote(REGION, 7));
    assertThat(standby.load(REGION)).contains(vote(REGION, 7));

    active.save(vote(south, 2), TERM);
    assertThat(standby.load(south)).contains(vote(south, 2));
  }

  private VoteShelf shelf(String board) throws IOException {
    return new VoteShelf(
        store,
        VoteShelf.KEY,
        new LocalBoard(
            new BoardName("c0/" + board),
            Files.createDirectories(home.resolve(board)),
            Optional.empty()));
  }

  private static Vote vote(RegionName region, long promised) {
    Vote first = Vote.first(region, new Random(1));
    return new Vote(first.federation(), region, promised, null, first.accepted());
  }
}

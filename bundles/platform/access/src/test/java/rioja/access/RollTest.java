package rioja.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import rioja.cluster.access.Account;
import rioja.cluster.access.Caller;
import rioja.cluster.access.NewToken;
import rioja.cluster.access.UserName;
import rioja.cluster.access.UserRole;

class RollTest {
  private static final UserName ANN = new UserName("ann");

  private final Roll first =
      Roll.EMPTY
          .add(new Account(ANN, UserRole.VIEWER, List.of()))
          .addToken(ANN, new Account.Token("1", "", 0, NewToken.hash("sesame")));

  @Test
  void aBackupFillsOnlyARegionThatNeverHadUsers() {
    assertThat(Roll.EMPTY.restore(first.accounts()).identify("sesame"))
        .hasValue(new Caller(ANN, UserRole.VIEWER, "1"));
    assertThat(first.remove(ANN).restore(first.accounts()).identify("sesame")).isEmpty();
  }

  @Test
  void aCopyOutranksAnEmptyOrRestoredEtcdButNotAnotherRegions() {
    Roll elsewhere = Roll.EMPTY.add(new Account(ANN, UserRole.ADMIN, List.of()));
    Roll revoked = new Roll(first.lineage(), elsewhere.version(), first.accounts()).revoke("1");

    assertThat(List.of(Roll.EMPTY, new Roll(first.lineage(), 1, first.accounts())))
        .allMatch(revoked::isLaterThan);
    assertThat(List.of(revoked, elsewhere)).noneMatch(revoked::isLaterThan);
  }
}

package rioja.role;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.system.FakeBoard.stub;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.role.RoleState;
import rioja.cluster.role.Tenure;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.system.FakeBoard;

class BindingsTest {
  @Test
  void noManagerSeesATenureBeforeTheRecordsKnowOfIt() {
    FakeBoard board = new FakeBoard();
    ChassisName chassis = new ChassisName("c0");
    Bindings bindings =
        new Bindings(new RoleState(chassis, board.name(), Term.NONE, null, null), null, null);
    List<Optional<Tenure>> seenAsTheyHear = new ArrayList<>();
    bindings.records.set(
        stub(
            ChassisRecords.class,
            Map.of("publish", state -> seenAsTheyHear.add(bindings.tenure()))));
    Tenure tenure = board.firstTerm();

    bindings.changed(
        new RoleState(chassis, board.name(), tenure.term(), board.name(), null),
        Optional.of(tenure));

    assertThat(seenAsTheyHear).containsExactly(Optional.empty());
    assertThat(bindings.tenure()).contains(tenure);
  }
}

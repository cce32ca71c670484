package rioja.epoch;

import java.util.List;
import java.util.Optional;
import rioja.coordination.federation.ManagedChassis;
import rioja.coordination.federation.Member;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Keeps the names, numbers and IDs of chassis unique, though each region has its own site file. */
final class Clashes {
  private Clashes() {}

  /** Refuses at the first clash. A newcomer that is a member already is not its own rival. */
  static void requireNone(Member newcomer, List<Member> members) {
    for (Member member : members) {
      if (!member.region().equals(newcomer.region())) {
        newcomer.chassis().forEach(chassis -> requireNone(newcomer, chassis, member));
      }
    }
  }

  private static void requireNone(Member newcomer, ManagedChassis chassis, Member member) {
    for (ManagedChassis rival : member.chassis()) {
      Optional<String> shared = chassis.sharedWith(rival);
      if (shared.isPresent()) {
        throw new RefusedException(
            Reason.CONFLICT,
            "chassis %s of region %s and chassis %s of region %s both have %s; change one in its site file, and join again"
                .formatted(
                    chassis.name(),
                    newcomer.region(),
                    rival.name(),
                    member.region(),
                    shared.get()));
      }
    }
  }
}

package rioja.agency.component;

import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Store;
import rioja.grid.core.AgentJar;
import rioja.grid.core.Code;
import rioja.grid.core.Keys;
import rioja.grid.jobs.AgentInfo;
import rioja.platform.Board;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Trust;

/** The agents' code, as etcd holds it. */
record Depot(Board board, Store store, RecordFormat format) {
  /**
   * Whoever can write to etcd must not be able to run code, so the signature is checked here too.
   */
  byte[] fetch(AgentInfo info) {
    byte[] jar =
        store
            .get(Keys.CODE + info.digest())
            .flatMap(entry -> format.read(entry.value(), Code.class))
            .flatMap(code -> code.jar().load(store))
            .orElseThrow(
                () ->
                    new RefusedException(Reason.CONFLICT, "etcd lacks the code of " + info.name()));
    Trust trust =
        board
            .credentials()
            .map(Credentials::trust)
            .orElseThrow(
                () ->
                    new RefusedException(
                        Reason.CONFLICT,
                        board.name() + " has no credentials, and so trusts no agent"));
    if (!AgentJar.verify(jar, trust).equals(info)) {
      throw new RefusedException(Reason.CONFLICT, "the stored code is not that of " + info.name());
    }
    return jar;
  }
}

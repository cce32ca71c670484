package rioja.http;

import rioja.cluster.linktest.LinkTestOrder;
import rioja.cluster.linktest.LinkTestReport;
import rioja.platform.BoardName;

/** Tests the data path between two boards. */
record LinkTestResource(Services services) {
  LinkTestReport run(Call call) {
    long bytes =
        call.number("bytes", LinkTestOrder.LEAST_BYTES, LinkTestOrder.MOST_BYTES)
            .orElse((long) LinkTestOrder.USUAL_BYTES);
    long transfers =
        call.number("transfers", 1, LinkTestOrder.MOST_TRANSFERS)
            .orElse((long) LinkTestOrder.USUAL_TRANSFERS);
    LinkTestOrder order =
        new LinkTestOrder(
            call.required("from", BoardName::new),
            call.required("to", BoardName::new),
            (int) bytes,
            (int) transfers,
            call.number("seed", 0, LinkTestOrder.HIGHEST_SEED).orElse(0L));
    return services.linkTester().run(order);
  }
}

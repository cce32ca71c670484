package rioja.epoch;

import java.util.List;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Member;
import rioja.coordination.provider.CostLink;
import rioja.coordination.provider.ProviderName;
import rioja.platform.RefusedException;

/** A change that an operator asks of the next epoch. */
sealed interface Amendment {
  boolean metBy(Epoch epoch);

  /** Throws {@link RefusedException}, and leaves the draft as it was, if it cannot be made. */
  void applyTo(Draft draft);

  record Admit(Member newcomer) implements Amendment {
    @Override
    public boolean metBy(Epoch epoch) {
      return epoch.member(newcomer.region()).isPresent();
    }

    @Override
    public void applyTo(Draft draft) {
      draft.admit(newcomer);
    }
  }

  record Remove(RegionName region) implements Amendment {
    @Override
    public boolean metBy(Epoch epoch) {
      return epoch.member(region).isEmpty();
    }

    @Override
    public void applyTo(Draft draft) {
      draft.remove(region);
    }
  }

  record Use(ProviderName provider) implements Amendment {
    @Override
    public boolean metBy(Epoch epoch) {
      return provider.equals(epoch.wantedProvider()) && provider.equals(epoch.provider());
    }

    @Override
    public void applyTo(Draft draft) {
      draft.use(provider);
    }
  }

  record Price(List<CostLink> links) implements Amendment {
    @Override
    public boolean metBy(Epoch epoch) {
      return epoch.costs().links().equals(links);
    }

    @Override
    public void applyTo(Draft draft) {
      draft.price(links);
    }
  }
}

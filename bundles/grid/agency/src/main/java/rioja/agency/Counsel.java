package rioja.agency;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import rioja.grid.agent.Arguments;
import rioja.grid.agent.Checkpoint;
import rioja.grid.agent.Workload;
import rioja.grid.core.Errands;
import rioja.grid.jobs.AgentInfo;
import rioja.platform.Json;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Splits and merges jobs for the manager. */
public final class Counsel {
  private final Premises premises;
  private final ObjectReader json =
      Json.newMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  public Counsel(Premises premises) {
    this.premises = premises;
  }

  public Workload split(Errands.Split errand) {
    try (Library.Loan loan = premises.library().borrow(errand.agent())) {
      return requireNonNull(
          loan.agent().split(new Arguments(errand.request().arguments())), "no units");
    } catch (RefusedException refusal) {
      throw refusal;
    } catch (IllegalArgumentException wrong) {
      throw new RefusedException(Reason.BAD_INPUT, String.valueOf(wrong.getMessage()));
    } catch (RuntimeException | Error failure) {
      throw failed(errand.agent(), "split the job", failure);
    }
  }

  public Errands.Result merge(Errands.Merge errand) {
    Checkpoints parts = new Checkpoints(errand.parts(), premises.store());
    try (Library.Loan loan = premises.library().borrow(errand.agent())) {
      String result = loan.agent().merge(new Arguments(errand.request().arguments()), parts);
      parts.requireAllLoaded();
      byte[] bytes = result.getBytes(UTF_8);
      if (bytes.length > Checkpoint.MOST_BYTES || !json.readTree(result).isObject()) {
        throw new IOException(
            "a result is a JSON object of at most %d MiB".formatted(Checkpoint.MOST_BYTES >> 20));
      }
      return Errands.Result.of(bytes);
    } catch (RefusedException refusal) {
      throw refusal;
    } catch (IOException | RuntimeException | Error failure) {
      parts.requireAllLoaded();
      throw failed(errand.agent(), "merge the results", failure);
    }
  }

  private static RefusedException failed(AgentInfo agent, String what, Throwable failure) {
    return new RefusedException(
        Reason.CONFLICT, "the agent %s could not %s: %s".formatted(agent.name(), what, failure));
  }
}

package rioja.gridmanager;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import rioja.grid.core.Job;
import rioja.grid.core.Part;
import rioja.grid.core.Post;
import rioja.grid.core.Progress;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.PartView;

/** Describes a job that has not ended. */
final class Views {
  private Views() {}

  /** {@code doneAbroad} gives the units of a share that its neighbour has saved. */
  static JobView of(
      Job job, List<Part> parts, Optional<String> whyWaiting, ToLongFunction<Part> doneAbroad) {
    List<PartView> views =
        parts.stream().map(part -> of(part, doneAbroad.applyAsLong(part))).toList();
    boolean merging = parts.stream().allMatch(Part::done) && job.origin() == null;
    return new JobView(
        job.id(),
        job.owner(),
        state(parts, views),
        job.agent(),
        job.request(),
        job.workload().end() - job.workload().from(),
        views.stream().mapToLong(PartView::done).sum(),
        job.submittedAt(),
        null,
        merging ? "an agency is to merge its results" : whyWaiting.orElse(null),
        Optional.ofNullable(job.origin()).map(Job.Origin::region).orElse(null),
        views);
  }

  private static JobView.State state(List<Part> parts, List<PartView> views) {
    if (parts.size() == 1 && parts.get(0).waits() && parts.get(0).departure() == null) {
      return JobView.State.QUEUED;
    }
    return views.stream().allMatch(part -> part.state().compareTo(PartView.State.RUNNING) >= 0)
        ? JobView.State.READY
        : JobView.State.SUBMITTED;
  }

  private static PartView of(Part part, long doneAbroad) {
    Optional<Post> post = Optional.ofNullable(part.post());
    PartView.State underWay =
        post.map(at -> at.delivered() ? PartView.State.RUNNING : PartView.State.SENT)
            .orElse(PartView.State.WAITING);
    Progress progress = part.progress();
    return new PartView(
        progress.from(),
        progress.end(),
        progress.position() - progress.from() + doneAbroad,
        part.done() ? PartView.State.DONE : underWay,
        post.map(Post::agency).orElse(null),
        post.map(Post::share).map(Post.Share::region).orElse(null),
        part.migrations());
  }
}

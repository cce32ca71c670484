/** Publishing agents, and running jobs with them on a region's agencies. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.grid.jobs;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;

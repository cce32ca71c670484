package rioja.cluster.records;

import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.platform.BoardName;

/** The roles in one chassis; null where no live board has the role. */
public record ChassisStatus(
    ChassisName name, @Nullable BoardName primary, @Nullable BoardName standby, Term term) {}

package rioja.http.documents;

import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.platform.BoardName;

/** A chassis in which a sweep and an audit found nothing to change. */
public record Settled(ChassisName chassis, BoardName primary, Term term, long siteRevision) {}

package rioja.cluster.records;

import rioja.fabric.site.Site;

/** A revision with what it declares. */
public record AppliedSite(Revision revision, Site site) {}

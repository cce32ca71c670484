/**
 * Reads and checks site files. The text becomes a tree of {@link rioja.site.Node}s, either format
 * turns that into a {@link rioja.site.Draft}, and a draft that passes the checks is expanded.
 */
package rioja.site;

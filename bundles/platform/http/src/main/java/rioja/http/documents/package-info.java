/**
 * The JSON documents of the REST API that no API bundle defines. The Java client reads them too.
 */
package rioja.http.documents;

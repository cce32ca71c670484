# Joins Java's own list of loaded classes, and its log of them, into a list for -Xshare:dump.
# Java 17 lists no class of a bundle, but archives one whose jar and supertypes are spelt out.
# A later boot uses it only if the bundle still has the same bytes.

NR == FNR {
  if (/^@/) lambdas = lambdas $0 "\n"; else listed[$1] = 1
  next
}

# The log has two lines for a class. The first has its name and source.
$2 == "source:" {
  name = $1
  gsub(/\./, "/", name)
  jar = $3 ~ /^file:/ ? substr($3, 6) : ""
  next
}

$1 == "klass:" && !/BundleClassLoader|URLClassLoader/ {
  if (name in listed) print name, "id:", (id[$2] = ++count)
  next
}

# Two bundles may have a class of one name, and an archive may not.
$1 == "klass:" && bundles && !(name in archived) && exists(jar) && knowsSupertypes() {
  archived[name] = 1
  print name, "id:", (id[$2] = ++count) supertypes, "source:", jar
}

END { printf "%s", lambdas }

function knowsSupertypes(  field) {
  supertypes = ""
  for (field = 3; field <= NF && $field != "loader:"; field++) {
    if ($field ~ /:$/) supertypes = supertypes " " $field
    else if ($field in id) supertypes = supertypes " " id[$field]
    else return 0
  }
  return 1
}

function exists(file,  line) {
  if (!(file in found)) {
    found[file] = file != "" && (getline line <file) > 0
    close(file)
  }
  return found[file]
}

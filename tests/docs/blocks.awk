# Turns the code blocks of one Markdown page into source files, and prints their names.
#
#   awk -v language=c|cpp -v out=PREFIX -f blocks.awk PAGE
#
# A block with `int main(` becomes a program of its own. The others become the body of one function,
# each inside the scope of the one before, so it sees their names and may declare them anew. What
# starts with `#`, `static` or `typedef` in the first column goes ahead of that function, and so do
# the declarations in a line `<!-- given: ... -->`.

function numbered(text) {
    return "#line " FNR " \"" FILENAME "\"\n" text "\n"
}

function write(suffix, text,    name) {
    name = out "-" suffix "." language
    printf "%s", text > name
    close(name)
    print name
}

function take(line) {
    whole = whole numbered(line)
    if (!is_ahead && line !~ /^(#|static |typedef )/) {
        statements = statements numbered(line)
        return
    }
    definitions = definitions numbered(line)
    depth += gsub(/[{]/, "{", line) - gsub(/[}]/, "}", line)
    is_ahead = depth > 0 || line !~ /^#|[;}] *(\/[*\/].*)?$/
}

function end_block() {
    if (whole ~ /int main\(/) {
        write("program" FNR, whole)
    } else {
        ahead = ahead definitions
        body = body "{\n" statements
        closing = closing "}"
    }
    whole = definitions = statements = ""
    in_block = is_ahead = depth = 0
}

in_block && /^ *```/ { end_block(); next }
in_block { take(substr($0, indent + 1)); next }
$0 ~ "^ *```" language " *$" { in_block = 1; indent = index($0, "`") - 1 }
/^<!-- given: .* -->$/ { ahead = ahead numbered(substr($0, 13, length($0) - 16)) }

END {
    if (in_block) {
        print FILENAME ": a code block is not closed" > "/dev/stderr"
        exit 1
    }
    if (body) write("fragments", "#include \"given.h\"\n" ahead "void page(void) {\n" body closing "}\n")
}

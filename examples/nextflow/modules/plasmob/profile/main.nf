process PLASMOB_PROFILE {
    tag "${meta.id}"
    label 'process_single'

    input:
    tuple val(meta), path(table)

    output:
    tuple val(meta), path("*.profile.tsv"), emit: tsv
    path "versions.yml", emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    """
    plasmob profile \\
        ${args} \\
        --threads ${task.cpus} \\
        --output './${prefix}.profile.tsv' \\
        ./${table}

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """

    stub:
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    """
    touch './${prefix}.profile.tsv'

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """
}

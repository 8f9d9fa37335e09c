process PLASMOB_BIN {
    tag "${meta.id}"
    label 'process_single'

    input:
    tuple val(meta), path(table), path(bins)

    output:
    tuple val(meta), path("*.bin_calls.tsv"), emit: tsv
    path "versions.yml", emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    """
    plasmob bin \\
        ${args} \\
        --threads ${task.cpus} \\
        --bins ./${bins} \\
        --output './${prefix}.bin_calls.tsv' \\
        ./${table}

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """

    stub:
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    """
    touch './${prefix}.bin_calls.tsv'

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """
}

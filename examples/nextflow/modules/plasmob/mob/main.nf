process PLASMOB_MOB {
    tag "${meta.id}"
    label 'process_low'

    input:
    tuple val(meta), path(contigs)

    output:
    tuple val(meta), path("*.mob.tsv"), emit: tsv
    tuple val(meta), path("*.genes.gff3"), emit: genes
    path "versions.yml", emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    def sample = meta.id.toString().replace("'", "'\\''")
    """
    plasmob mob \\
        ${args} \\
        --threads ${task.cpus} \\
        --sample '${sample}' \\
        --genes './${prefix}.genes.gff3' \\
        --output './${prefix}.mob.tsv' \\
        ./${contigs}

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """

    stub:
    def prefix = (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''")
    """
    touch './${prefix}.mob.tsv' './${prefix}.genes.gff3'

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        plasmob: \$(plasmob --version)
    END_VERSIONS
    """
}

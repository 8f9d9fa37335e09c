#include "plasmob/train/partial_whitening.hpp"

#include <algorithm>
#include <cmath>

namespace plasmob {
namespace {
Matrix covariance_of(const Matrix& samples) {
    const std::size_t size = samples[0].size();
    const auto count = static_cast<double>(samples.size());
    std::vector<double> mean(size);
    for (const auto& sample : samples) {
        for (std::size_t a = 0; a < size; ++a) mean[a] += sample[a] / count;
    }
    Matrix covariance(size, std::vector<double>(size));
    for (const auto& sample : samples) {
        for (std::size_t a = 0; a < size; ++a) {
            const double scaled = (sample[a] - mean[a]) / count;
            for (std::size_t b = 0; b < size; ++b) covariance[a][b] += scaled * (sample[b] - mean[b]);
        }
    }
    return covariance;
}

/// Jacobi's method: leaves the eigenvalues of a symmetric matrix on its diagonal, and returns the
/// eigenvectors.
Matrix diagonalise(Matrix& matrix) {
    constexpr int sweeps = 12;
    const std::size_t size = matrix.size();
    Matrix axes(size, std::vector<double>(size));
    for (std::size_t i = 0; i < size; ++i) axes[i][i] = 1;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (std::size_t p = 0; p < size; ++p) {
            for (std::size_t q = p + 1; q < size; ++q) {
                const double angle = std::atan2(2 * matrix[p][q], matrix[p][p] - matrix[q][q]) / 2;
                const auto rotate = [cosine = std::cos(angle), sine = std::sin(angle)](double& a, double& b) {
                    const double turned = cosine * a + sine * b;
                    b = cosine * b - sine * a;
                    a = turned;
                };
                for (std::size_t k = 0; k < size; ++k) rotate(axes[p][k], axes[q][k]);
                for (std::size_t k = 0; k < size; ++k) rotate(matrix[p][k], matrix[q][k]);
                for (auto& row : matrix) rotate(row[p], row[q]);
            }
        }
    }
    return axes;
}
}  // namespace

Matrix partial_whitening(const Matrix& samples) {
    Matrix variances = covariance_of(samples);
    constexpr double kept_power = 0.6;
    const Matrix axes = diagonalise(variances);
    const std::size_t size = axes.size();
    double largest = 1e-30;
    for (std::size_t k = 0; k < size; ++k) largest = std::max(largest, variances[k][k]);
    Matrix result(size, std::vector<double>(size));
    for (std::size_t k = 0; k < size; ++k) {
        const double stretch = std::pow(std::max(variances[k][k] / largest, 1e-6), (kept_power - 1) / 2);
        for (std::size_t a = 0; a < size; ++a) {
            for (std::size_t b = 0; b < size; ++b) result[a][b] += stretch * axes[k][a] * axes[k][b];
        }
    }
    return result;
}
}  // namespace plasmob
